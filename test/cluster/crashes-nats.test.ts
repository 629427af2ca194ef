import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { restartableHub } from './hubs.ts';
import { NOTHING_WRONG, startLedger } from './ledger.ts';
import { startNatsCluster, type NatsNode } from './nats-cluster.ts';
import { smallDisk } from './small-disk.ts';

async function underLoad(folders?: string[]) {
  const cluster = await startNatsCluster({ folders });
  onTestFinished(cluster.stop);
  onTestFailed(() =>
    cluster.nodes.forEach((node) =>
      console.log(node.name, node.output().match(/.*\[(WRN|ERR)\] (?!Healthcheck|Error trying).*/g)),
    ),
  );
  // One address for both, as behind a balancer.
  const args = [...cluster.flags(), '--url', 'https://hub.example', '--open-registration'];
  const hubs = await Promise.all([restartableHub({ args }), restartableHub({ args })]);
  const ledger = await startLedger(hubs.map(({ port }) => `http://127.0.0.1:${port}`));
  await ledger.progress();
  return { nodes: cluster.nodes, hubs, ledger };
}

async function contentsOf(node: NatsNode): Promise<string[]> {
  return (await node.streams())
    .filter(({ name }) => /-(queues|records)-/.test(name))
    .map(({ name, state }) => `${name}: ${state.messages} up to ${state.last_seq}`)
    .toSorted();
}

/** A copy that differs would lose messages only later, when its server came to lead. */
async function expectCopiesAlike(nodes: NatsNode[]): Promise<void> {
  await expect
    .poll(async () => [...new Set((await Promise.all(nodes.map(contentsOf))).flat())].toSorted(), { timeout: 20_000 })
    .toHaveLength(4);
}

/** A 2.9 server may log nothing. Then it stops reporting on its copies, or they stand still though the load goes on. */
async function hasMetFullDisk(node: NatsNode): Promise<boolean> {
  async function standsStill(): Promise<boolean> {
    const before = (await contentsOf(node)).filter((line) => line.includes('-queues-'));
    await sleep(5000);
    return (await contentsOf(node)).some((line) => before.includes(line));
  }
  return /no space left|out of space/i.test(node.output()) || Promise.race([standsStill(), sleep(15_000, true)]);
}

test('a first hub waits for a NATS server that starts late', async () => {
  const cluster = await startNatsCluster({ isStarted: false });
  onTestFinished(cluster.stop);
  const early = Promise.all(cluster.nodes.slice(0, 2).map((node) => node.start()));
  // Two 2.9 servers choose a leader by themselves. Newer ones are not healthy until they have met the third.
  await Promise.race([early, sleep(5000)]);
  const starting = restartableHub({ args: cluster.flags() });
  expect(await Promise.race([starting, sleep(4000, 'waiting')])).toBe('waiting');
  await Promise.all([early, cluster.nodes[2]?.start()]);
  expect((await fetch(`${(await starting).url}/healthz`)).status).toBe(200);
});

test('hubs on a cluster that are killed under load lose nothing and repeat nothing', async () => {
  const { hubs, ledger } = await underLoad();
  for (const hub of [...hubs, ...hubs]) {
    await hub.kill();
    await ledger.progress();
    await hub.start();
  }
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
  expect(ledger.counts.failures).toBeGreaterThan(0);
});

test('nor when each NATS server in turn is killed', async () => {
  const { nodes, ledger } = await underLoad();
  for (const node of nodes) {
    await node.kill();
    await ledger.progress();
    await node.start();
    await ledger.progress();
  }
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
  await expectCopiesAlike(nodes);
});

test('nor when every NATS server is killed at once', async () => {
  const { nodes, hubs, ledger } = await underLoad();
  await Promise.all(nodes.map((node) => node.kill()));
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${hubs[0].port}/healthz`)).status).toBe(503);
  await Promise.all(nodes.map((node) => node.start()));
  await ledger.progress();
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
  await expectCopiesAlike(nodes);
});

test('nor when a NATS server’s disk fills up, and it is later needed for a majority', async (context) => {
  const disk = smallDisk(context);
  const { nodes, ledger } = await underLoad([disk.folder]);
  const [full, other] = nodes as [NatsNode, NatsNode];
  expect(await hasMetFullDisk(full)).toBe(false);
  disk.fill();
  await expect.poll(() => hasMetFullDisk(full), { timeout: 60_000 }).toBe(true);
  await full.kill();
  disk.free();
  await full.start();
  await ledger.progress();
  await other.kill();
  await ledger.progress();
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
  await expectCopiesAlike(nodes.filter((node) => node !== other));
});
