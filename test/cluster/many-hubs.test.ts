import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connectDevice, keepCollecting, linkDevices } from '../../bench/hub/device.ts';
import { DAY, HOUR } from '../../src/time/units.ts';
import { startLocalServer } from '../support/local-server.ts';
import { callerOf, linkedCaller, sayYes } from '../support/plain-caller.ts';
import { startPushService } from '../support/push-service.ts';
import { createWorld, link } from '../support/world.ts';
import { restartableHub } from './hubs.ts';
import { startNatsCluster } from './nats-cluster.ts';

const cluster = await startNatsCluster();
afterAll(cluster.stop);

/** Started at once, on a cluster that holds nothing yet. Each has its own address, so a test chooses whom it reaches. */
function twoHubs(...more: string[]) {
  const args = [...cluster.flags(), ...more];
  return Promise.all([restartableHub({ args }), restartableHub({ args })]);
}

test('hubs that start at once, with the default layout, agree on their keys', async () => {
  const keysOf = async ({ url, joinCode }: { url: string; joinCode: string }) => [
    joinCode,
    await (await fetch(`${url}/.well-known/jwks.json`)).json(),
    await (await connectDevice(url)).request('pushKey', {}),
  ];
  const start = () => restartableHub({ args: ['--nats', cluster.urls.join(',')] }).then(keysOf);
  const [one, other] = await Promise.all([start(), start()]);
  expect(one).toEqual(other);
});

test('a phone on one hub is rung for mail that came through the other', async () => {
  const [one, other] = await twoHubs();
  const pair = await linkDevices(await connectDevice(one.url), await connectDevice(other.url));
  const envelope = pair.envelope(1024);
  const received: unknown[] = [];
  keepCollecting(pair.recipient, (mail) => received.push(mail));
  expect(await pair.prepare(envelope)()).toEqual({ kind: 'parley.taken' });
  await expect.poll(() => received).toMatchObject([{ envelope }]);
});

test('a task that ends through one hub closes a stream on the other, and calls its hook once', async () => {
  const calls: string[] = [];
  const hook = await startLocalServer(
    (request, response) => void text(request).then((body) => response.end(String(calls.push(body)))),
  );
  onTestFinished(hook.close);
  const [one, other] = await twoHubs('--allow-host', hook.host);
  const anna = await createWorld().person(one, 'Anna');
  const boris = await linkedCaller(anna);
  const elsewhere = callerOf(boris.url.replace(one.url, other.url));
  const { id } = await elsewhere.send(boris.proposal());
  await elsewhere.rpc('CreateTaskPushNotificationConfig', { taskId: id, url: `http://${hook.host}/` });
  const stream = await elsewhere.post('SubscribeToTask', { id });
  let events = '';
  void stream.text().then((all) => (events = all));
  await sayYes(anna);
  // Sooner than the stream's heartbeat, which would find the ending with no signal.
  await expect.poll(() => events, { timeout: 10_000 }).toContain('TASK_STATE_COMPLETED');
  await expect.poll(() => calls.length).toBeGreaterThan(0);
  await Promise.all([one.stop(), other.stop()]);
  expect(calls).toEqual([expect.stringContaining('TASK_STATE_COMPLETED')]);
});

test('a sleeping phone gets one push, whichever hub took its mail', async () => {
  const service = await startPushService();
  onTestFinished(service.close);
  const hubs = await twoHubs('--allow-host', service.host, '--push-subject', 'mailto:operator@example.org');
  const world = createWorld();
  const [anna, boris] = [await world.person(hubs[0], 'Anna'), await world.person(hubs[1], 'Boris')];
  const linkId = await link(anna, boris);
  await boris.setPushSubscription(service.subscribe(await boris.pushKey()));
  await boris.close();
  await anna.propose(linkId, { slots: [[Date.now() + DAY, Date.now() + DAY + HOUR]], despite: [] });
  await anna.sync();
  await expect.poll(() => service.pushes.length).toBeGreaterThan(0);
  // The second takes over the first one's work, and looks at the inbox again.
  for (const hub of hubs) await hub.stop();
  expect([service.pushes.length, service.faults]).toEqual([1, []]);
});

test('messages that a dead hub had yet to forward are forwarded by another, in order and once', async () => {
  const far = await restartableHub();
  const args = [...cluster.flags(), '--allow-host', `127.0.0.1:${far.port}`];
  // Alone at first, it is in charge of everything.
  const doomed = await restartableHub({ args });
  const pair = await linkDevices(await connectDevice(doomed.url), await connectDevice(far.url));
  await far.stop();
  const envelopes = Array.from({ length: 20 }, () => pair.envelope(1024));
  for (const envelope of envelopes) expect(await pair.prepare(envelope)()).toEqual({ kind: 'parley.taken' });
  await doomed.kill();
  await Promise.all([restartableHub({ args }), restartableHub({ args }), far.start()]);

  const recipient = await connectDevice(far.url, { key: pair.recipient.key });
  const received: unknown[] = [];
  await expect
    .poll(() => recipient.collect((mail) => received.push(mail)).then(() => received))
    .toMatchObject(envelopes.map((envelope) => ({ envelope })));
});
