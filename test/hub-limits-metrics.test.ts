import { expect, onTestFinished, test } from 'vitest';
import { connectDevice, linkDevices } from '../bench/hub/device.ts';
import { addressOf } from '../src/protocol/address.ts';
import { from, outcomeOf, sendOn } from './support/limited-hub.ts';
import { freePort, startHubProcess } from './support/processes.ts';
import { createWorld } from './support/world.ts';

test('metrics are off unless asked for', async () => {
  const hub = await createWorld().hub();
  expect([hub.metricsPort, (await fetch(`${hub.url}/metrics`)).status]).toEqual([undefined, 404]);
});

test('the command serves metrics on their own port, and they name no address, key or caller', async () => {
  const port = await freePort();
  const args = ['--metrics-port', String(port), '--limits-addresses-per-device', '1', '--trust-proxy', 'loopback'];
  const hub = await startHubProcess({ args });
  onTestFinished(() => hub.stop());
  const link = await linkDevices(await connectDevice(hub.url), await connectDevice(hub.url));
  await sendOn(link);
  await outcomeOf(linkDevices(link.sender, link.sender));
  await outcomeOf(link.sender.request(link.from.did as 'ping', {}));
  await (await fetch(`${link.url}.well-known/agent-card.json`, { headers: from('192.0.2.77') })).text();

  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'parley_device_connections 2',
      'parley_messages_queued_total{queue="inbox"} 1',
      'parley_limit_refusals_total{limit="addressesPerDevice"} 2',
      'parley_device_request_seconds_count{operation="send",outcome="ok"} 1',
      'parley_http_request_seconds_count{area="address",status="200"} 1',
      expect.stringMatching(/^parley_stored_bytes [1-9]/),
      expect.stringMatching(/^process_resident_memory_bytes/),
    ]),
  );
  for (const secret of ['did:key', addressOf(link.to.did), '192.0.2.77']) expect(text).not.toContain(secret);
  expect(await (await fetch(`${hub.url}/metrics`)).text()).not.toContain('parley_');
});
