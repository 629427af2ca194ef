import { execFile, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** The built command. `PARLEY_DIST` names another build to test. */
export const PARLEY = resolve(process.env.PARLEY_DIST ?? 'dist', 'cli/parley.js');

const scratch = mkdtempSync(join(tmpdir(), 'parley-test-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = (): string => mkdtempSync(join(scratch, 'x'));

// Below the range that the system hands out, so that no other socket takes a port before its owner listens.
const [FIRST_PORT, PORTS] = [20_000, 12_000];
let portsTried = randomInt(PORTS);

export async function freePort(): Promise<number> {
  for (;;) {
    const port = FIRST_PORT + (portsTried++ % PORTS);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') continue;
      throw error;
    }
    await once(server.close(), 'close');
    return port;
  }
}

export interface Run {
  exitCode: number;
  stdout: string;
  stderr: string;
}

export function parley(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Run> {
  return new Promise((done) => {
    // Playwright sets FORCE_COLOR, and Node warns on standard error if NO_COLOR is set too.
    const options = { env: { ...process.env, FORCE_COLOR: undefined, ...env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [PARLEY, ...args], options, (error, stdout, stderr) =>
      done({ exitCode: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    ).stdin?.end();
  });
}

export interface HubProcess {
  url: string;
  port: number;
  joinCode: string;
  pid: number;
  data: string;
  /** Everything that it has printed. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

export interface HubSetup {
  port?: number;
  data?: string;
  args?: string[];
  /** What stands for `parley`, if not this build. */
  command?: string[];
}

/** Starts a command that keeps running, and resolves once it has printed its JSON. */
export async function startCommand<Greeting>(args: string[], command = [process.execPath, PARLEY]) {
  const [program = '', ...leading] = command;
  const child = spawn(program, [...leading, ...args, '--json']);
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const failed = exited.then(() => Promise.reject(new Error(`the ${args[0]} did not start: ${output}`)));
  const [greeting] = (await Promise.race([once(child.stdout, 'data'), failed])) as [Buffer];
  const said = JSON.parse(greeting.toString()) as Greeting & { error?: unknown };
  if (said.error) await failed;
  return {
    ...said,
    pid: child.pid ?? 0,
    output: () => output,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}

export async function startHubProcess({
  port = 0,
  data = scratchFolder(),
  args = [],
  command,
}: HubSetup = {}): Promise<HubProcess> {
  const all = ['hub', '--port', String(port), '--data', data, ...args];
  return { ...(await startCommand<{ url: string; port: number; joinCode: string }>(all, command)), data };
}

/** Two hubs that may reach each other, though both are on loopback. */
export async function startHubPair(): Promise<[HubProcess, HubProcess]> {
  const [one, other] = await Promise.all([freePort(), freePort()]);
  const start = (port: number, peer: number) => startHubProcess({ port, args: ['--allow-host', `127.0.0.1:${peer}`] });
  return Promise.all([start(one, other), start(other, one)]);
}

export interface CommandLinePerson {
  profile: string;
  /** Runs a command and reports how it ended. */
  attempt(...args: string[]): Promise<Run>;
  /** Runs a command that must succeed, and returns its JSON. */
  run<T = unknown>(...args: string[]): Promise<T>;
}

export async function commandLinePerson(
  hubUrl: string,
  name: string,
  ...initArgs: string[]
): Promise<CommandLinePerson> {
  const profile = scratchFolder();
  const attempt = (...args: string[]) => parley([...args, '--profile', profile]);
  async function run<T>(...args: string[]): Promise<T> {
    const { exitCode, stdout, stderr } = await attempt(...args, '--json');
    if (exitCode !== 0) throw new Error(`parley ${args.join(' ')} exited with ${exitCode}: ${stderr}`);
    return JSON.parse(stdout) as T;
  }
  await run('init', '--hub', hubUrl, '--name', name, ...initArgs);
  return { profile, attempt, run };
}
