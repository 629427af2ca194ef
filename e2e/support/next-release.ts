import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { PARLEY, scratchFolder, type HubProcess } from '../../test/support/processes.ts';

/** Every script of the next release ends in this. */
export const NEXT_RELEASE = '.next.js';

const revisionOf = (path: string): string => createHash('md5').update(readFileSync(path)).digest('hex');

/** A copy of the build in which every script has a new name, as after a change to code that they all import. */
function makeNextRelease(): string {
  const root = scratchFolder();
  for (const part of ['cli', 'app']) cpSync(join(dirname(PARLEY), '..', part), join(root, part), { recursive: true });
  for (const name of ['node_modules', 'package.json']) symlinkSync(resolve(name), join(root, name));
  const inApp = (...path: string[]) => join(root, 'app', ...path);
  const scripts = new Set(readdirSync(inApp('assets')).filter((name) => name.endsWith('.js')));
  const renamed = (text: string) =>
    text.replaceAll(/[\w.-]+\.js\b/g, (name) => (scripts.has(name) ? name.replace(/\.js$/, NEXT_RELEASE) : name));
  const read = (path: string) => renamed(readFileSync(path, 'utf8'));

  for (const name of scripts) {
    writeFileSync(inApp('assets', renamed(name)), read(inApp('assets', name)));
    for (const old of [name, `${name}.gz`]) rmSync(inApp('assets', old));
  }
  const [page, worker] = [inApp('index.html'), inApp('service-worker.js')];
  const oldRevision = revisionOf(page);
  writeFileSync(page, read(page));
  writeFileSync(worker, read(worker).replace(oldRevision, revisionOf(page)));
  rmSync(`${worker}.gz`);
  return root;
}

/** Does what an operator does: stops the hub, and starts the next release on its port and data. */
export async function upgradeHub(hub: HubProcess): Promise<() => void> {
  const command = join(makeNextRelease(), 'cli/parley.js');
  await hub.stop();
  const child = spawn(process.execPath, [command, 'hub', '--port', String(hub.port), '--data', hub.data], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(child.stdout, 'data');
  return () => void child.kill();
}
