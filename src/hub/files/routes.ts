import type { Context, Hono } from 'hono';
import type { Logger } from 'pino';
import { parseAddressUrl } from '../../protocol/address.ts';
import { MAX_SEALED_CHUNK } from '../../protocol/chunks.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import { MAX_CLOCK_SKEW } from '../../protocol/envelope.ts';
import {
  ADDRESS_FILES,
  fileRequestSchema,
  FILES_PATH,
  PEER_FILES_PATH,
  peerFileRequestSchema,
  uploadRequestSchema,
  type FileRequest,
} from '../../protocol/files.ts';
import type { Authenticate } from '../devices/authentication.ts';
import { readBody, readJson } from '../edge/request.ts';
import { apiRoutes, opaque } from '../http-api.ts';
import type { HttpClient } from '../outbound/http-client.ts';
import { fileRefusal, relayRefusal } from '../refusals.ts';
import { isClosed, type Addresses } from '../relay/addresses.ts';
import type { IsHome } from '../siblings.ts';
import { verify } from '../verify.ts';
import { askOtherHub } from './other-hub.ts';
import type { FileRef, Shelf } from './shelf.ts';

interface Dependencies {
  isHome: IsHome;
  authenticate: Authenticate;
  addresses: Addresses;
  shelf: Shelf;
  http: HttpClient;
  now: () => number;
  log: Logger;
}

const OWN_FILE = `${FILES_PATH}/:address{[a-z2-7]{26}}/:fileId{[a-z2-7]{26}}`;

export function fileRoutes({ isHome, authenticate, addresses, shelf, http, now, log }: Dependencies): Hono {
  async function ownFile(c: Context): Promise<FileRef> {
    const { address = '', fileId = '' } = c.req.param();
    return { device: await authenticate(c), address, fileId };
  }

  async function openUpload(ref: FileRef, size: number) {
    const record = await addresses.get(ref.address);
    if (record?.device !== ref.device || !(record.peer || record.plain)) throw relayRefusal('not-found');
    if (isClosed(record)) throw fileRefusal('file-gone');
    return shelf.open(ref, size);
  }

  /** What a plain peer sent lies among the recipient's own files, once it has come. */
  async function readOwn(ref: FileRef, index: number): Promise<Uint8Array> {
    return shelf.get(ref, index).catch((error: unknown) => {
      throw error instanceof HubRefusal ? fileRefusal('file-awaited') : error;
    });
  }

  async function servePeer(address: string, { sig, ...request }: FileRequest): Promise<Uint8Array> {
    const record = await addresses.get(address);
    if (!record?.peer) throw fileRefusal('file-gone');
    if (Math.abs(now() - request.at) > MAX_CLOCK_SKEW) throw relayRefusal('stale');
    if (!verify('file-request', { ...request, address }, sig, record.peer)) throw relayRefusal('not-allowed');
    if (record.tombstone) throw fileRefusal('file-gone');
    const ref = { device: record.device, address, fileId: request.fileId };
    if (request.part !== 'release') return shelf.get(ref, request.part);
    await shelf.remove(ref);
    return new Uint8Array();
  }

  return apiRoutes(log)
    .post(OWN_FILE, async (c) =>
      c.json(await openUpload(await ownFile(c), (await readJson(c, uploadRequestSchema)).size)),
    )
    .put(`${OWN_FILE}/:index{\\d{1,6}}`, async (c) => {
      await shelf.put(await ownFile(c), Number(c.req.param('index')), await readBody(c, MAX_SEALED_CHUNK));
      return c.json({});
    })
    .get(`${OWN_FILE}/:index{\\d{1,6}}`, async (c) =>
      opaque(await readOwn(await ownFile(c), Number(c.req.param('index')))),
    )
    .delete(OWN_FILE, async (c) => {
      await shelf.remove(await ownFile(c));
      return c.json({});
    })
    .post(PEER_FILES_PATH, async (c) => {
      await authenticate(c);
      const { url: target, request } = await readJson(c, peerFileRequestSchema);
      const parsed = parseAddressUrl(target);
      return opaque(
        await (parsed && (await isHome(parsed.hubUrl))
          ? servePeer(parsed.address, request)
          : askOtherHub(http, target, request)),
      );
    })
    .post(`/a/:address/${ADDRESS_FILES}`, async (c) =>
      opaque(await servePeer(c.req.param('address'), await readJson(c, fileRequestSchema))),
    );
}
