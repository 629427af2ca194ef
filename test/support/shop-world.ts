import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { createAgent, type Agent } from '../../src/agent/agent.ts';
import { createMarket } from '../../src/agent/market/market.ts';
import { readConfigFile } from '../../src/cli/config-file.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import { shopConfigSchema } from '../../src/shop/config.ts';
import { startShop } from '../../src/shop/shop.ts';
import { freePort } from './processes.ts';
import { directAt, handlesFor, writeShop, type ShopFiles } from './shops.ts';
import { createWorld } from './world.ts';

/** Runs a shop in this process, until it is closed or the test ends. */
export async function openShopHere({ config, folder }: ShopFiles, now: () => number) {
  const disk = openDiskPorts(join(folder, 'profile'));
  const agent = createAgent({ ...disk, now });
  const logged: string[] = [];
  const log = pino({}, { write: (line) => void logged.push((JSON.parse(line) as { msg: string }).msg) });
  const running = await startShop({ agent, config: await readConfigFile(config, shopConfigSchema), folder, log });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= running.close().then(agent.close).then(disk.close));
  onTestFinished(close);
  return { ...running, agent, logged, close };
}

/** A shop at one hub and a customer at another, in this process. */
export async function createShopWorld({ direct = false, settings = {}, reachable = [] as string[] } = {}) {
  const world = createWorld();
  const [shopPort, ownPort, directPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const allowedHosts = [...[shopPort, ownPort, directPort].map((port) => `127.0.0.1:${port}`), ...reachable];
  const shopHubOptions = { port: shopPort, allowedHosts, config: { directory: handlesFor('sofas') } };
  const shopHub = await world.hub(shopHubOptions);
  const ownHub = await world.hub({ port: ownPort, allowedHosts });
  const files = writeShop(shopHub.url, 'sofas', { ...(direct && { direct: directAt(directPort) }), ...settings });
  const customer = await world.person(ownHub, 'Anna');
  const market = customer.with(createMarket);

  const openShop = (shop: ShopFiles = files) => openShopHere(shop, world.now);

  const ask = async (itemId: string) => market.askForOffer(await market.lookUp(files.handle), itemId);

  async function answerTo(id: string) {
    const state = () => customer.sync().then(async () => (await market.offer(id))?.state);
    await expect.poll(state, { timeout: 30_000 }).toMatch(/answered|refused/);
    return (await market.offer(id))!;
  }

  return { ...world, shopHub, shopHubOptions, ownHub, directPort, files, customer, market, openShop, ask, answerTo };
}

export const coreOf = (agent: Agent) => agent.with((core) => core);
