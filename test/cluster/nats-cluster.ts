import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, scratchFolder } from '../support/processes.ts';

/** `NATS_SERVER` names another build than the one on the path. */
const NATS_SERVER = process.env.NATS_SERVER ?? 'nats-server';

export const natsVersion = (): string => execFileSync(NATS_SERVER, ['-v']).toString().trim();

/** A name under which nothing is stored yet. */
export const newName = (): string => `t${randomBytes(6).toString('hex')}`;

export interface StreamReport {
  name: string;
  state: { messages: number; bytes: number; last_seq: number };
}

export type NatsNode = Awaited<ReturnType<typeof createNode>>;

export async function createNode(name: string, { folder = scratchFolder(), config = '' } = {}) {
  const [port, monitor, profiler] = [await freePort(), await freePort(), await freePort()];
  const file = join(scratchFolder(), 'nats.conf');
  writeFileSync(
    file,
    `server_name: ${name}
    listen: "127.0.0.1:${port}"
    http: "127.0.0.1:${monitor}"
    prof_port: ${profiler}
    jetstream { store_dir: "${folder}"\n ${natsVersion().includes('v2.9.') ? '' : 'sync_interval: always'} }
    ${config}`,
  );
  let child: ChildProcess | undefined;
  let output = '';
  const ask = (path: string) => fetch(`http://127.0.0.1:${monitor}/${path}`);
  const killAtExit = () => child?.kill('SIGKILL');

  return {
    name,
    folder,
    url: `nats://127.0.0.1:${port}`,
    pid: () => child?.pid ?? 0,
    output: () => output,

    /** This server's own copies. */
    async streams(): Promise<StreamReport[]> {
      const report = (await (await ask('jsz?streams=true')).json()) as {
        account_details?: { stream_detail?: StreamReport[] }[];
      };
      return report.account_details?.flatMap((account) => account.stream_detail ?? []) ?? [];
    },

    /** In bytes, just after a garbage collection. */
    async liveHeap(): Promise<number> {
      const profile = await (await fetch(`http://127.0.0.1:${profiler}/debug/pprof/heap?gc=1&debug=1`)).text();
      return Number(/# HeapAlloc = (\d+)/.exec(profile)?.[1]);
    },

    /** Resolves once it has caught up with the others. */
    async start(): Promise<void> {
      const started = (child = spawn(NATS_SERVER, ['-c', file], { stdio: ['ignore', 'ignore', 'pipe'] }));
      started.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
      process.once('exit', killAtExit);
      await once(started, 'spawn');
      for (const deadline = Date.now() + 90_000; !(await ask('healthz').catch(() => undefined))?.ok; await sleep(100)) {
        if (started.exitCode !== null || Date.now() > deadline)
          throw new Error(`NATS did not start: ${output.slice(-3000)}`);
      }
    },

    async kill(): Promise<void> {
      process.off('exit', killAtExit);
      if (child?.kill('SIGKILL')) await once(child, 'exit');
    },
  };
}

export type NatsCluster = Awaited<ReturnType<typeof startNatsCluster>>;

/** Three servers on loopback. */
export async function startNatsCluster({ folders = [] as string[], isStarted = true } = {}) {
  const ports = [await freePort(), await freePort(), await freePort()];
  const routes = ports.map((port) => `"nats://127.0.0.1:${port}"`).join(', ');
  const nodes: NatsNode[] = [];
  for (const [index, port] of ports.entries()) {
    const config = `cluster { name: test, listen: "127.0.0.1:${port}", routes: [${routes}] }`;
    nodes.push(await createNode(`node${index}`, { folder: folders[index], config }));
  }
  if (isStarted) await Promise.all(nodes.map((node) => node.start()));
  const urls = nodes.map(({ url }) => url);

  return {
    nodes,
    urls,
    /** Few partitions, because each takes a moment to make. */
    settings: (natsName = newName()) => ({ nats: urls, natsName, natsPartitions: 2 }),
    flags: (name = newName()) => ['--nats', urls.join(','), '--nats-name', name, '--nats-partitions', '2'],
    async stop(): Promise<void> {
      await Promise.all(nodes.map((node) => node.kill()));
    },
  };
}
