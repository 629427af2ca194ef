import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { restartableHub } from '../cluster/hubs.ts';
import { startNatsCluster } from '../cluster/nats-cluster.ts';
import { freePort, scratchFolder } from '../support/processes.ts';
import { claimSeller, handlesFor, listing, namesAt } from '../support/sellers.ts';

test('on NATS, every node searches what any node was given, and a new node rebuilds the index', async () => {
  const cluster = await startNatsCluster();
  onTestFinished(() => cluster.stop());
  const file = join(scratchFolder(), 'hub.json');
  writeFileSync(file, JSON.stringify({ directory: handlesFor('mebel'), search: { model: 'Xenova/all-MiniLM-L6-v2' } }));
  const port = await freePort();
  const args = ['--config', file, '--url', `http://127.0.0.1:${port}`, ...cluster.flags()];
  const first = await restartableHub({ port, args });
  const second = `http://127.0.0.1:${(await restartableHub({ args })).port}`;

  const publish = await claimSeller(first.url, 'mebel');
  const filler = Array.from({ length: 3000 }, (_, at) => listing(`Стул ${at}`));
  await publish([...filler, listing('Grey velvet sofa')]);
  await expect.poll(() => namesAt(second, 'couch'), { interval: 200 }).toEqual(['Grey velvet sofa']);

  await publish([...filler, listing('Leather sofa')], second);
  await expect.poll(() => namesAt(first.url, 'sofa'), { interval: 200 }).toEqual(['Leather sofa']);

  await first.kill();
  await first.start({ data: scratchFolder() });
  expect(await namesAt(first.url, 'sofa')).toEqual(['Leather sofa']);
  await expect.poll(() => namesAt(first.url, 'couch'), { interval: 200 }).toEqual(['Leather sofa']);
});
