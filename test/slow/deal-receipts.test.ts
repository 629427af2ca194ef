import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Json } from '../../src/protocol/data-integrity.ts';
import { FIRM } from '../../src/trust/testing/parties.ts';
import { commandLinePerson, freePort, parley, scratchFolder } from '../support/processes.ts';
import { handlesFor, startShopProcess, writeShop } from '../support/shops.ts';
import { createWorld } from '../support/world.ts';

const run = async <T = Json>(...args: string[]) => JSON.parse((await parley([...args, '--json'])).stdout) as T;

async function approveNext(profile: string[]): Promise<void> {
  const pending = () => run<{ id: string }[]>('pending', ...profile);
  await expect.poll(pending, { timeout: 60_000, interval: 200 }).toHaveLength(1);
  await run('approve', (await pending())[0]!.id, ...profile);
}

test("a verified firm's deal raises the seller's score, and tells nothing of its terms", async () => {
  const [folder, port] = [scratchFolder(), await freePort()];
  const issuer = ['--issuer', join(folder, 'issuer')];
  const { name, key } = await run<{ name: string; key: string }>(
    'issuer',
    'create',
    '--name',
    'Chamber',
    '--hub',
    `http://127.0.0.1:${port}`,
    ...issuer,
  );
  const hub = await createWorld().hub({
    port,
    config: { directory: { ...handlesFor('seller', 'buyer'), anchors: [{ name, key }] } },
  });

  async function verifiedShop(name: string, inn: string, selling?: object) {
    const files = writeShop(hub.url, name, { credentials: ['credential.json'], selling });
    const { key } = await run<{ key: string }>('shop', files.config, '--identity');
    const out = ['--out', join(files.folder, 'credential.json')];
    await run('credential', 'issue', files.handle, '--key', key, '--legal-name', name, '--inn', inn, ...out, ...issuer);
    const shop = await startShopProcess(files);
    onTestFinished(() => shop.stop());
    return { handle: files.handle, profile: ['--profile', join(files.folder, 'shop.profile')] };
  }

  const selling = { default: { terms: { price_rub: { maxDiscountPct: 30, weight: 1 } } } };
  const [seller, buyer] = [await verifiedShop('seller', FIRM.inn, selling), await verifiedShop('buyer', '9900000024')];
  const [mandate, contract] = [join(folder, 'mandate.json'), join(folder, 'contract.json')];
  writeFileSync(mandate, JSON.stringify({ terms: { price_rub: { ideal: 30_000, limit: 42_000, weight: 1 } } }));
  const { id } = await run<{ id: string }>('deal', 'start', mandate, `${seller.handle}/oslo`, ...buyer.profile);
  await approveNext(buyer.profile);
  await approveNext(seller.profile);
  expect(await run('deal', 'show', id, '--wait', '60', ...buyer.profile)).toMatchObject({ state: 'signed' });
  await run('deal', 'contract', id, contract, ...buyer.profile);
  expect(await run('verify', contract)).toMatchObject({ valid: true, kind: 'contract' });

  const trust = () => run('trust', seller.handle, '--hub', hub.url);
  const confirm = (profile: string[]) => run('credential', 'confirm', contract, ...profile);
  const person = await commandLinePerson(hub.url, 'Anna');
  expect(await confirm(['--profile', person.profile])).toMatchObject({ error: { code: 'not-public' } });
  expect(await confirm(seller.profile)).toMatchObject({ error: { code: 'not-the-buyer' } });
  expect(await trust()).toMatchObject({ score: 0.6 });
  await confirm(buyer.profile);
  const receipt = (await confirm(buyer.profile)).receipt as { credentialSubject: Json };
  expect(await trust()).toMatchObject({
    score: 0.636,
    reasons: [{ code: 'verified' }, { code: 'deals', deals: 1, buyers: 1 }],
  });
  expect(Object.keys(receipt.credentialSubject)).toEqual(['id', 'key', 'deal']);
  expect(readFileSync(contract, 'utf8')).not.toContain(receipt.credentialSubject.deal);

  const card = join(folder, 'card.json');
  writeFileSync(card, await (await fetch(`${hub.url}/agents/seller/.well-known/agent-card.json`)).text());
  expect(await run('verify', card)).toMatchObject({ valid: true, kind: 'card', signer: receipt.credentialSubject.key });
}, 240_000);
