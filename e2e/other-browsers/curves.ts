import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import { fromBase64 } from '../../src/protocol/bytes.ts';
import { newAddressKeys } from '../../src/protocol/keys.ts';
import { unseal } from '../../src/protocol/seal.ts';
import { verifyQuickly } from '../../src/protocol/web-crypto.ts';
import { scratchFolder } from '../../test/support/processes.ts';
import type { Made } from './curves-page.ts';
import { launchFirefox } from './firefox.ts';
import { launchWebKit } from './webkit.ts';

// A WebCrypto that fails is replaced by noble, but one that gave a wrong result would lose a message. Such faults hide
// in numbers with a zero byte at one end, which one key in 256 has.
const KEYS = 1500;

async function pageScript(): Promise<string> {
  const lib = { entry: 'e2e/other-browsers/curves-page.ts', name: 'curves', formats: ['iife' as const] };
  const built = await build({ configFile: false, publicDir: false, logLevel: 'error', build: { write: false, lib } });
  return (built as Rolldown.RolldownOutput[])[0]!.output[0].code;
}

for (const [name, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  test(`whatever ${name} seals and signs, Node opens and verifies`, async () => {
    let count = 0;
    const keys = Array.from({ length: KEYS }, () =>
      newAddressKeys(() => createHash('sha256').update(`${count++}`).digest()),
    );
    const pages: Record<string, string> = { '/keys': JSON.stringify(keys), '/script': await pageScript() };
    const server = createServer((request, response) => {
      if (request.url === '/made') void json(request).then((made) => server.emit('made', made));
      response.setHeader('content-type', request.url === '/script' ? 'text/javascript' : 'text/html');
      response.end(pages[request.url ?? ''] ?? '<meta charset="utf-8"><script src="/script"></script>');
    }).unref();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const driver = await launch({ profile: scratchFolder(), downloads: scratchFolder() });
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const [[made]] = (await Promise.all([once(server, 'made'), driver.visit(url)]).finally(() => driver.quit())) as [
      [Made],
      unknown,
    ];

    const checks = made.map(async ([sealed, signature], index) => {
      const { sealing, signing } = keys[index]!;
      const opened = await unseal(fromBase64(sealed), sealing, new Uint8Array()).catch(() => []);
      return [opened[0], await verifyQuickly('envelope', '', signature, signing.did)].join();
    });
    const outcomes = await Promise.all(checks);
    expect([outcomes.length, outcomes.filter((outcome) => outcome !== '7,true')]).toEqual([KEYS, []]);
  });
}
