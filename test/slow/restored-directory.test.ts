import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fetchAgent, publishPage } from '../../src/protocol/public/directory-client.ts';
import { assess } from '../../src/trust/assess.ts';
import { restartableHub } from '../cluster/hubs.ts';
import { listedShop } from '../support/listed-shop.ts';
import { parley, scratchFolder } from '../support/processes.ts';

test('a restore undoes no revocation: nothing counts until the issuer has published anew', async () => {
  const { port, args, anchor, shop, list, putList } = await listedShop();
  const hub = await restartableHub({ port, args });
  const objection = async () =>
    (await assess(await fetchAgent(fetch, hub.url, shop.handle), [anchor.anchor], Date.now())).credentials[0]
      ?.objection;
  const clean = list(false);
  await putList(clean);
  await publishPage(fetch, shop, Date.now());
  expect(await objection()).toBeUndefined();

  const [backup, data] = [join(scratchFolder(), 'backup'), join(scratchFolder(), 'data')];
  expect(await parley(['hub', 'backup', backup, '--data', hub.data])).toMatchObject({ exitCode: 0 });
  await putList(list(true));
  await hub.stop();
  const { stdout } = await parley(['hub', 'restore', backup, '--data', data]);
  await hub.start({ data });
  expect(await objection()).toBe('status-unknown');
  expect(stdout).toContain('parley issuer publish');

  await expect(putList(clean)).rejects.toMatchObject({ code: 'old-version' });
  await putList(list(true));
  expect(await objection()).toBe('revoked');
});
