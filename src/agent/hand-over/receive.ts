import { CHUNK_BYTES, chunkCipher, chunkLength } from '../../protocol/chunks.ts';
import { jsonIn, type Bytes } from '../../protocol/device-http.ts';
import { handOverHeaderSchema, parseHandOverLink, type HandOverLink } from '../../protocol/hand-over.ts';
import { MINUTE } from '../../time/units.ts';
import { openHubHttp } from '../bulk/hub-http.ts';
import { pipeline } from '../bulk/pipeline.ts';
import type { Ports } from '../ports.ts';
import { requireProfile } from '../profile.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime } from '../step.ts';
import { hubState } from '../sync/hub-state.ts';
import type { HandedOver, OfferOptions } from './offer.ts';
import { patientCalls, waitFor, type Line } from './watching.ts';

export type ReceiveOptions = Pick<OfferOptions, 'onProgress' | 'signal'>;

/** A browser may run a hidden page's timers only once a minute. */
const SILENCE_LIMIT = 1.5 * MINUTE;

async function collect(line: Line, link: HandOverLink, onProgress: ReceiveOptions['onProgress']): Promise<HandedOver> {
  let state = await waitFor(line, link, SILENCE_LIMIT, ({ stored }) => stored.includes(0));
  const count = state.count ?? 1;
  const cipher = await chunkCipher(link.key, count);

  async function fetchChunk(index: number): Promise<Bytes> {
    if (!state.stored.includes(index))
      state = await waitFor(line, link, SILENCE_LIMIT, ({ stored }) => stored.includes(index));
    const plain = await cipher.open(index, await line.call(`${link.path}/${index}`, { method: 'GET' }));
    if (!plain) throw new Refusal('file-damaged');
    return plain;
  }

  const header = jsonIn(await fetchChunk(0), handOverHeaderSchema);
  if (header?.kind === 'feed') return header;
  if (!header || count !== 1 + Math.ceil(header.size / CHUNK_BYTES)) throw new Refusal('file-damaged');
  const bytes = new Uint8Array(header.size);
  await pipeline([1, count], fetchChunk, (plain, index) => {
    if (plain.length !== chunkLength(header.size, index - 1)) throw new Refusal('file-damaged');
    bytes.set(plain, (index - 1) * CHUNK_BYTES);
    onProgress?.((index + 1) / count);
  });
  return { kind: 'file', name: header.name, bytes };
}

/** The phone's end. It saves nothing: the person first sees what came. */
export async function receiveHandOver(
  ports: Ports,
  runtime: Runtime,
  scanned: string,
  { onProgress, signal }: ReceiveOptions = {},
): Promise<HandedOver> {
  const link = parseHandOverLink(scanned);
  if (!link) throw new Refusal('not-a-hand-over');
  const [{ hubUrl }, { publicUrl }] = await runtime.view((view) =>
    Promise.all([requireProfile(view), view.read(hubState)]),
  );
  if (link.hubUrl !== hubUrl && link.hubUrl !== publicUrl) throw new Refusal('hand-over-other-hub');
  const call = patientCalls(await openHubHttp(ports, runtime), signal);
  await call(link.path, { method: 'POST' });
  const item = await collect({ call, now: runtime.now, signal }, link, onProgress);
  // It has arrived whatever the hub says now, and the hub's copy expires within minutes.
  await call(link.path, { method: 'DELETE' }).catch(() => undefined);
  return item;
}
