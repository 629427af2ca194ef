import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { HubOptions } from '../../src/hub/options.ts';
import { blobPath, diskBlobs, diskClaim } from '../../src/cli/profile/blobs.ts';
import { CHUNK_BYTES } from '../../src/protocol/chunks.ts';
import type { HttpRequest } from '../../src/protocol/device-http.ts';
import { scratchFolder } from './processes.ts';
import { createWorld, link, settle } from './world.ts';

export function blobsAt(hub: { data: string }): string[] {
  const root = join(hub.data, 'blobs');
  return readdirSync(root).map((name) => join(root, name));
}

/** A device's files, and a line whose requests a test can count, hold up or cut. */
function createDevice() {
  const folder = scratchFolder();
  mkdirSync(blobPath(folder, ''));
  const line = { requests: [] as HttpRequest[], before: async (_request: HttpRequest): Promise<unknown> => undefined };
  const bulk = {
    blobs: diskBlobs(folder),
    claim: diskClaim(folder),
    async fetch(url: string, request: HttpRequest) {
      await line.before(request);
      line.requests.push(request);
      return fetch(url, request);
    },
  };
  const pathOf = (id: string) => blobPath(folder, id);
  return { line, bulk, pathOf, blob: (id: string) => (existsSync(pathOf(id)) ? readFileSync(pathOf(id)) : undefined) };
}

/** Anna, who sends, and Boris, linked on one hub. */
export async function createFileWorld(options: Partial<HubOptions> = {}) {
  const world = createWorld();
  const hub = await world.hub(options);
  async function person(name: string) {
    const device = createDevice();
    return { ...(await world.person(hub, name, 'UTC', { bulk: device.bulk })), ...device };
  }
  const [anna, boris] = [await person('Anna'), await person('Boris')];
  const linkId = await link(anna, boris);

  async function choose(size = 2.5 * CHUNK_BYTES, name = 'plan.pdf') {
    const bytes = randomBytes(size);
    const details = { name, mediaType: 'application/pdf', size };
    return { bytes, id: await anna.offerFile(linkId, details, (id) => writeFile(anna.pathOf(id), bytes)) };
  }

  async function offer(size?: number, name?: string) {
    const chosen = await choose(size, name);
    await anna.runTransfers();
    await settle(anna, boris);
    return { ...chosen, theirs: (await boris.files())[0]?.id ?? '' };
  }

  return { world, hub, anna, boris, linkId, choose, offer };
}
