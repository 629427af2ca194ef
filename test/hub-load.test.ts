import { expect, test } from 'vitest';
import { keepCollecting } from '../bench/hub/device.ts';
import { times } from '../bench/hub/load.ts';
import { limitedHub, sendOn } from './support/limited-hub.ts';

test('in a burst, which is checked on another thread, each envelope gets the answer that is its own', async () => {
  const link = await (await limitedHub({})).pair();
  const otherSignature = link.envelope(10).sig;
  const faults = [{}, { sig: otherSignature }, {}, { sig: 'AAAA' }, { encrypted_body: 'AAAA' }];
  const envelopes = times(200, (index) => ({ ...link.envelope(100 + index), ...faults[index % 5] }));
  const replies = await Promise.all(envelopes.map(link.prepare).map((send) => send()));
  const isGenuine = (index: number): boolean => [0, 2].includes(index % 5);
  expect(replies).toMatchObject(
    times(200, (index) => (isGenuine(index) ? { kind: 'parley.taken' } : { code: 'bad-signature' })),
  );

  const stored: unknown[] = [];
  await link.recipient.collect((mail) => stored.push(mail.type === 'envelope' && mail.envelope));
  expect(new Set(stored)).toEqual(new Set(envelopes.filter((_envelope, index) => isGenuine(index))));
});

test('a device that is rung only once for each fetch still gets every message', async () => {
  const link = await (await limitedHub({})).pair();
  let count = 0;
  keepCollecting(link.recipient, () => count++);
  await Promise.all(
    times(4, async () => {
      for (let sent = 0; sent < 50; sent++) await sendOn(link);
    }),
  );
  await expect.poll(() => count, { timeout: 20_000 }).toBe(200);
  // Behind its last acknowledgement, so that the hub does not close under it.
  await link.recipient.collect(() => count++);
});
