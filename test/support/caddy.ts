import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './processes.ts';

interface Config {
  apps: { http: { servers: Record<string, object> } };
}

/** The address at which `startCaddy` will serve this port. */
export const caddyUrl = (port: number): string => `https://localhost:${port}`;

/** Keeps it to one loopback port, and its authority out of the system's trust store. */
function confined(config: Config, port: number): object {
  const [server] = Object.values(config.apps.http.servers);
  const local = { ...server, listen: [`127.0.0.1:${port}`], automatic_https: { disable_redirects: true } };
  const pki = { certificate_authorities: { local: { install_trust: false } } };
  return { ...config, admin: { disabled: true }, apps: { ...config.apps, pki, http: { servers: { local } } } };
}

/** The `caddy` on PATH with the shipped Caddyfile, which for localhost makes its own certificate. */
export async function startCaddy(port: number, hubPort: number, edit = (caddyfile: string) => caddyfile) {
  const home = scratchFolder();
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, XDG_DATA_HOME: home } };
  const caddyfile = edit(readFileSync('deploy/Caddyfile', 'utf8'))
    .replaceAll('parley.example.org', `localhost:${port}`)
    .replace('127.0.0.1:8787', `127.0.0.1:${hubPort}`);
  writeFileSync(join(home, 'Caddyfile'), caddyfile);
  const adapted = JSON.parse(execFileSync('caddy', ['adapt'], { ...options, stdio: 'pipe' }).toString()) as Config;
  writeFileSync(join(home, 'caddy.json'), JSON.stringify(confined(adapted, port)));

  const child = spawn('caddy', ['run', '--config', 'caddy.json'], options);
  const exited = once(child, 'close');
  let log = '';
  await new Promise((ready, fail) => {
    void exited.then(() => fail(new Error(`Caddy did not start: ${log}`)));
    child.stderr.on('data', (chunk: Buffer) => {
      log += chunk.toString();
      if (log.includes('releasing lock') && log.includes('serving initial configuration')) ready(undefined);
    });
  });
  const authority = join(home, 'caddy/pki/authorities/local');
  return {
    url: caddyUrl(port),
    rootFile: join(authority, 'root.crt'),
    intermediateFile: join(authority, 'intermediate.crt'),
    log: () => log,
    async stop(): Promise<void> {
      child.kill();
      await exited;
    },
  };
}
