import { formatTime } from '../time/rfc3339.ts';
import { fromBase64, inContext, toBase64 } from './bytes.ts';
import { BODY_SIZES, isSigned, type Envelope, type EnvelopeType } from './envelope.ts';
import { verify, type KeyPair } from './keys.ts';
import { encodeMessage, parseMessage, type Message, type ParsedMessage } from './messages.ts';
import { padded } from './padding.ts';
import { seal, unseal } from './seal.ts';
import { signQuickly, verifyQuickly } from './web-crypto.ts';

interface Header {
  id: string;
  type: EnvelopeType;
  now: number;
  from: KeyPair;
  to: { address: string; sealingKey: string };
}

const binding = ({ id, from, to, type }: Pick<Envelope, 'id' | 'from' | 'to' | 'type'>): Uint8Array =>
  inContext('seal', { id, from, to, type });

export async function sealData(data: unknown, { id, type, now, from, to }: Header): Promise<Envelope> {
  const routing = { id, from: from.did, to: to.address, type };
  const body = await seal(padded(data, BODY_SIZES), to.sealingKey, binding(routing));
  const signed = { ...routing, created_at: formatTime(now), encrypted_body: toBase64(body) };
  return { ...signed, sig: await signQuickly('envelope', signed, from) };
}

export const sealMessage = (message: Message, header: Header): Promise<Envelope> =>
  sealData(encodeMessage(message), header);

/** Undefined where it does not open, or holds no JSON. */
export async function openData(envelope: Envelope, sealingKey: KeyPair): Promise<unknown> {
  try {
    const body = await unseal(fromBase64(envelope.encrypted_body), sealingKey, binding(envelope));
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

export type OpenedMessage = ParsedMessage | { ok: false; code: 'forged' };

/** Checks that `envelope.from` signed it. Whether that key may write here is the caller's to check. */
export async function openMessage(envelope: Envelope, sealingKey: KeyPair): Promise<OpenedMessage> {
  const isNewKey = envelope.type === 'offer' || envelope.type === 'join';
  if (!(isNewKey ? isSigned(envelope, verify) : await isSigned(envelope, verifyQuickly)))
    return { ok: false, code: 'forged' };
  const data = await openData(envelope, sealingKey);
  return data === undefined ? { ok: false, code: 'malformed', field: '' } : parseMessage(data);
}
