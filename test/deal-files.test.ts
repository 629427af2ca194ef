import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMandate } from '../src/cli/deals/files.ts';
import { parley, scratchFolder } from './support/processes.ts';

function rehearse(text: string) {
  const file = join(scratchFolder(), 'pairs.jsonl');
  writeFileSync(file, text);
  return parley(['deal', 'rehearse', file, '--json']);
}

const buyer = { terms: { price_rub: { ideal: 30_000, limit: 40_000 } } };
const sellerFrom = (limit: number) => ({
  terms: { price_rub: { ideal: 45_000, limit }, payment_days: { ideal: 0, limit: 30 } },
});

test('rehearse plays each line, as Windows saves it too', async () => {
  const lines = [35_000, 41_000].map((limit) => JSON.stringify({ buyer, seller: sellerFrom(limit) }));
  const { stdout } = await rehearse(`\ufeff${lines.join('\r\n\r\n')}\r\n`);
  const [agreed, stuck] = JSON.parse(stdout) as { terms: { price_rub: number }; offers: unknown[] }[];
  expect(agreed).toMatchObject({ outcome: 'agreed', terms: { payment_days: 0 } });
  expect(agreed?.terms.price_rub).toBeGreaterThan(35_000);
  expect(agreed?.terms.price_rub).toBeLessThan(40_000);
  expect(stuck).toMatchObject({
    outcome: 'deadlock',
    terms: null,
    why: expect.stringContaining('limit on price') as unknown,
  });
  expect(stuck?.offers).toHaveLength(12);
});

test('rehearse names the line, the side and the field at fault', async () => {
  const pairs = [
    { buyer, seller: sellerFrom(1) },
    { buyer, seller: sellerFrom(-1) },
  ];
  const { exitCode, stderr } = await rehearse(pairs.map((pair) => JSON.stringify(pair)).join('\n'));
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringContaining('line 2, seller: "terms.price_rub.limit" must be a number'),
  ]);
});

test.each(['42,900', '42.900', '42,5'])('a mandate with a limit of %s is not guessed at', async (limit) => {
  const file = join(scratchFolder(), 'mandate.yaml');
  writeFileSync(file, `terms:\n  price_rub: { ideal: 30, limit: ${limit} }\n`);
  await expect(readMandate(file)).rejects.toThrow('line 2: a number here can be read in two ways');
});
