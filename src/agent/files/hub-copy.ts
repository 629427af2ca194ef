import { addressOf } from '../../protocol/address.ts';
import { jsonIn, type Bytes } from '../../protocol/device-http.ts';
import { FILES_PATH, PEER_FILES_PATH, uploadStateSchema, type FileRequest } from '../../protocol/files.ts';
import { sign } from '../../protocol/keys.ts';
import type { HubCall } from '../bulk/hub-http.ts';
import { requireKeys } from '../links/keys.ts';
import { requireLink, sealedPeerOf } from '../links/link.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime } from '../step.ts';
import type { FileRecord } from './file.ts';

export type HubCopy = Awaited<ReturnType<typeof hubCopyOf>>;

/** The sealed file at the sender's hub. Both sides reach it only through their own hub. */
export async function hubCopyOf(file: FileRecord, runtime: Runtime, call: HubCall, signal: AbortSignal) {
  const { fileId, size } = file;
  const link = await runtime.view((view) => requireLink(view, file.linkId));
  const { signing } = await runtime.view((view) => requireKeys(view, link.address));
  const path = `${FILES_PATH}/${link.address}/${fileId}`;
  // What a plain peer sends is sealed by this device's hub, and lies among its own files.
  const isAtPeer = file.direction === 'in' && link.transport === 'sealed';

  function askAsPeer(part: FileRequest['part']): Promise<Bytes> {
    const { url, signingKey } = sealedPeerOf(link);
    const address = addressOf(signingKey);
    const asked = { fileId, part, at: Math.round(runtime.now()) };
    const request = { ...asked, sig: sign('file-request', { ...asked, address }, signing) };
    return call(PEER_FILES_PATH, { method: 'POST', body: JSON.stringify({ url, request }), signal });
  }

  return {
    async open() {
      const answer = await call(path, { method: 'POST', body: JSON.stringify({ size }), signal });
      const state = jsonIn(answer, uploadStateSchema);
      if (!state) throw new Refusal('hub-unreachable');
      return state;
    },
    put: (index: number, body: Bytes) => call(`${path}/${index}`, { method: 'PUT', body, signal }),
    get: (index: number) => (isAtPeer ? askAsPeer(index) : call(`${path}/${index}`, { method: 'GET', signal })),
    release: () => (isAtPeer ? askAsPeer('release') : call(path, { method: 'DELETE', signal })),
  };
}
