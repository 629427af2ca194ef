import { DAY, SECOND } from '../../src/time/units.ts';
import { setHidden } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { borisWithAnna } from '../support/linked.ts';
import { answersTo, proposalAt, proposeToBoris } from '../support/proposals.ts';
import { startSilentProxy } from '../support/silent-proxy.ts';
import { button, goTo, heading, link, start, waitUntilSent } from '../support/steps.ts';

/** The browser looks up no name: this one is the test's own hub, and every other fails. */
const resolvingToLoopback = (name: string): string[] => [
  `--host-resolver-rules=MAP ${name} 127.0.0.1, MAP * ~NOTFOUND`,
  '--no-proxy-server',
];

test('a socket that dies with no close event is replaced, on resume or after a heartbeat', async ({ stage }) => {
  const hub = await stage.hub();
  const proxy = await startSilentProxy(hub.port);
  const phone = await stage.phone('about:blank');
  const { page } = phone;
  await page.clock.install();
  await page.goto(proxy.url);
  const anna = await borisWithAnna(phone, hub);
  await goTo(page, 'Today');

  async function missProposal(hour: number): Promise<void> {
    await waitUntilSent(page);
    proxy.goSilent();
    await proposeToBoris(anna, hour);
    await expect.poll(proxy.swallowed).toBeGreaterThan(0);
    await expect(proposalAt(page, hour)).toHaveCount(0);
  }

  await missProposal(10);
  proxy.admitNewSockets();
  await setHidden(page, true);
  // Moving the date fires no timer, so no heartbeat can be what finds out.
  await page.clock.setSystemTime(Date.now() + 60 * SECOND);
  await setHidden(page, false);
  await expect(proposalAt(page, 10)).toBeVisible();

  const letTimePassUntil = (isDone: () => Promise<boolean>) =>
    expect.poll(() => page.clock.fastForward(5 * SECOND).then(isDone), { intervals: [200] }).toBe(true);
  const offline = page.getByText('Offline. What you do is saved');
  await missProposal(12);
  await letTimePassUntil(() => offline.isVisible());
  proxy.admitNewSockets();
  await letTimePassUntil(() => proposalAt(page, 12).isVisible());
  await expect(offline).toBeHidden();
});

test('a device whose clock is days ahead says so, and goes by the hub’s time', async ({ stage }) => {
  const hub = await stage.hub();
  const phone = await stage.phone('about:blank');
  const { page } = phone;
  await page.clock.install({ time: Date.now() + 3 * DAY });
  await page.goto(hub.url);
  const anna = await borisWithAnna(phone, hub);
  await expect(page.getByText(/clock is off by (3 days|2 days 23)/)).toBeVisible();

  // By the device's clock this is already over.
  await proposeToBoris(anna, 10);
  await goTo(page, 'Today');
  await expect(proposalAt(page, 10)).toContainText('Tomorrow');
  await button(proposalAt(page, 10), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted']);

  await page.clock.setSystemTime(Date.now());
  await page.reload();
  await expect(page.locator('.when')).toContainText('Tomorrow');
  await expect(page.getByText('clock is off')).toBeHidden();
});

test('plain HTTP on a network name is explained, with a link to what to do', async ({ stage }) => {
  const { port } = await stage.hub();
  const { page } = await stage.phone(`http://laptop.test:${port}`, { args: resolvingToLoopback('laptop.test') });
  await expect(heading(page, 'Parley needs HTTPS')).toBeVisible();
  await link(page, 'How to give a hub an HTTPS address').click();
  await expect(page.getByText('This Parley hub needs an HTTPS address')).toBeVisible();
});

test('a temporary tunnel’s address is warned of, and a lasting one is not', async ({ stage }) => {
  const { port } = await stage.hub({ args: ['--open-registration'] });
  for (const [name, warnings] of [
    ['quiet-otter.trycloudflare.com', 1],
    ['parley.test', 0],
  ] as const) {
    const url = `http://${name}:${port}`;
    const args = [...resolvingToLoopback(name), `--unsafely-treat-insecure-origin-as-secure=${url}`];
    const { page } = await stage.phone(url, { args });
    await start(page, 'Boris');
    await expect(page.getByText('This address is a temporary tunnel')).toHaveCount(warnings);
  }
});
