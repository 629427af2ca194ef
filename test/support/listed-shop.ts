import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { statusPath } from '../../src/protocol/public/directory-api.ts';
import { callDirectory } from '../../src/protocol/public/directory-client.ts';
import { signStatusList } from '../../src/trust/status-list.ts';
import { party } from '../../src/trust/testing/parties.ts';
import { freePort, scratchFolder } from './processes.ts';

/** For the built hub: its settings, a shop that may claim a handle, and an anchor that keeps its status list there. */
export async function listedShop() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const [anchor, shop, claimCode] = [party('anchor'), party('shop', url), 'a-long-claim-code'];
  const file = join(scratchFolder(), 'hub.json');
  const directory = { handles: { shop: { code: claimCode } }, anchors: [anchor.anchor] };
  writeFileSync(file, JSON.stringify({ directory }));
  const path = statusPath(anchor.subject.key);
  const status = { url: url + path, index: 7 };
  return {
    port,
    args: ['--config', file, '--url', url],
    anchor,
    shop: { ...shop, claimCode, credentials: [anchor.issue(shop, { status })] },
    list: (isRevoked: boolean) =>
      signStatusList(status.url, isRevoked ? [status.index] : [], anchor.keys.signing, Date.now()),
    putList: (list: unknown, node = url) => callDirectory(fetch, node + path, z.unknown(), 'PUT', list),
  };
}
