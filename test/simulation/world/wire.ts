import type { Write } from '../../../src/agent/ports.ts';
import { inContext } from '../../../src/protocol/bytes.ts';
import type { Envelope } from '../../../src/protocol/envelope.ts';
import type { AddressKeys } from '../../../src/protocol/keys.ts';
import { unseal } from '../../../src/protocol/seal.ts';
import { short, type Trace } from './trace.ts';

/** A message as it is spelt on the wire, with the fields that the checks read. */
export interface Said {
  kind: string;
  linkId?: string;
  meetingId?: string;
  version?: number;
  stands?: number;
  group?: boolean;
  slot?: [string, string];
  status?: string;
  reason?: string;
  note?: string;
  scopes?: string[];
  expires?: string;
  confirmedByHuman?: boolean;
  /** In the account that each side gives after a restore. */
  meetings?: { meetingId: string; latest: { version: number; note?: string }; isOpen: boolean }[];
}

export interface Sighting {
  order: number;
  /** The phone that it left; missing where it left a hub. */
  phone?: string;
  envelope: Envelope;
}

interface PhoneFrame {
  id: number;
  op: string;
  params: { request?: { envelope?: Envelope }; state?: { sheet?: { envelope: Envelope }; tombstone?: Envelope } };
}

export type Wire = ReturnType<typeof createWire>;

/** An eavesdropper on every socket and call, who has been given everyone's keys. */
export function createWire(trace: Trace) {
  const keys = new Map<string, AddressKeys>();
  const sightings: Sighting[] = [];
  const opened = new Map<string, Said>();
  /** When a hub first said that it had a tombstone, by the phone's name and the signing key. */
  const closedAtHub = new Map<string, number>();

  function describe({ id, type }: Envelope): string {
    const { kind = type, linkId, meetingId, version, stands, status, reason, note, scopes } = opened.get(id) ?? {};
    const details = [
      short(linkId),
      short(meetingId),
      version && `v${version % 1e9}`,
      stands && `stands v${stands % 1e9}`,
      status,
      reason,
      note,
      scopes,
    ];
    return [`#${short(id)}`, kind, ...details.filter(Boolean)].join(' ');
  }

  return {
    sightings,
    closedAtHub,
    describe,
    said: ({ id, type }: Envelope): Said => opened.get(id) ?? { kind: type },

    learnKeys([key, value]: Write): void {
      if (key.startsWith('secret-keys/')) keys.set(key.slice('secret-keys/'.length), value as AddressKeys);
    },

    watchSocket(phone: string) {
      const closing = new Map<string, string>();
      return {
        fromPhone(text: string): void {
          if (!text.includes('"encrypted_body"')) return;
          const { id, op, params }: PhoneFrame = JSON.parse(text);
          const { sheet, tombstone } = params.state ?? {};
          const envelope = params.request?.envelope ?? sheet?.envelope ?? tombstone;
          if (tombstone) closing.set(`{"id":${id},"result":{}}`, `${phone} ${tombstone.from}`);
          if (envelope)
            sightings.push({ order: trace.note(phone, () => `${op} ${describe(envelope)}`), phone, envelope });
        },
        fromHub(text: string): void {
          const key = closing.size > 0 && closing.get(text);
          if (key && !closedAtHub.has(key)) closedAtHub.set(key, trace.note(phone, 'has its tombstone stored'));
        },
      };
    },

    /** Returns the label of the envelope that the call carries, if it has one. */
    watchCall(body = ''): (() => string) | undefined {
      if (!body.includes('"encrypted_body"')) return undefined;
      const { data } = JSON.parse(body).params.message.parts[0];
      const envelope: Envelope = data.envelope ?? data.tombstone;
      sightings.push({ order: trace.note('', () => `a hub forwards #${short(envelope.id)}`), envelope });
      return () => describe(envelope);
    },

    /** Reads all that has been seen, without the product's parser. */
    async openAll(): Promise<void> {
      for (const { envelope } of sightings) {
        const { id, from, to, type, encrypted_body: body } = envelope;
        const key = keys.get(to)?.sealing;
        if (opened.has(id)) continue;
        if (!key) throw new Error(`an envelope went to ${to}, which is nobody's address`);
        const text = await unseal(Buffer.from(body, 'base64url'), key, inContext('seal', { id, from, to, type }));
        const said = JSON.parse(Buffer.from(text).toString()) as Said;
        opened.set(id, said.kind === 'parley.availability.sheet' ? { ...said, kind: 'tp.availability.answer' } : said);
      }
    },
  };
}
