import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, parley, scratchFolder } from '../../test/support/processes.ts';
import { handlesFor, type ShopFiles } from '../../test/support/shops.ts';
import type { Stage } from './fixtures.ts';

export const REGISTRY = 'Example Registry';

async function run<T>(...args: string[]): Promise<T> {
  const { exitCode, stdout, stderr } = await parley([...args, '--json']);
  if (exitCode !== 0) throw new Error(stderr);
  return JSON.parse(stdout) as T;
}

/** A hub for shops, and the person's own, which searches it as a peer. Both go by one made-up registry. */
export async function marketHubs(stage: Stage, names: string[], { withSilentPeer = false } = {}) {
  const [ownPort, shopPort, directPort, silentPort] = await Promise.all([
    freePort(),
    freePort(),
    freePort(),
    freePort(),
  ]);
  const urlAt = (port: number) => `http://127.0.0.1:${port}`;
  const issuer = ['--issuer', join(scratchFolder(), 'registry')];
  const { key } = await run<{ key: string }>(
    'issuer',
    'create',
    ...issuer,
    '--name',
    REGISTRY,
    '--hub',
    urlAt(shopPort),
  );
  const anchors = [{ name: REGISTRY, key }];
  const allowed = [ownPort, shopPort, directPort, silentPort].flatMap((port) => ['--allow-host', `127.0.0.1:${port}`]);

  function start(port: number, config: object) {
    const file = join(scratchFolder(), 'hub.json');
    writeFileSync(file, JSON.stringify(config));
    return stage.hub({ port, args: ['--config', file, ...allowed] });
  }

  const peers = [shopPort, ...(withSilentPeer ? [silentPort] : [])].map(urlAt);
  const [ownHub, shopHub] = await Promise.all([
    start(ownPort, { directory: { ...handlesFor(...names), anchors }, search: { peers, peerTimeoutMs: 20_000 } }),
    start(shopPort, { directory: { ...handlesFor(...names), anchors } }),
  ]);

  /** Leaves `credential.json` in the shop's folder. */
  async function certify({ config, folder, handle }: ShopFiles, ...claims: string[]): Promise<void> {
    const shop = await run<{ key: string }>('shop', config, '--identity');
    await run(
      'credential',
      'issue',
      handle,
      ...issuer,
      '--key',
      shop.key,
      '--out',
      join(folder, 'credential.json'),
      ...claims,
    );
  }

  const revoke = ({ folder }: ShopFiles) => run('credential', 'revoke', join(folder, 'credential.json'), ...issuer);

  return { ownHub, shopHub, directPort, registryKey: key, certify, revoke };
}
