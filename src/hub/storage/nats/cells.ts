import { JetStreamApiCodes } from '@nats-io/jetstream';
import { headers, nuid, type MsgHdrs } from '@nats-io/transport-node';
import { createClaims } from './claims.ts';
import { digest, type Layout, type Place, type Stream } from './layout.ts';
import { codeOf, isBusySubject, retrying } from './retrying.ts';

export interface Cell<T> {
  /** The message's sequence, or 0 if there is none. */
  revision: number;
  /** False if there is none, or it has expired. */
  isLive: boolean;
  value?: T;
  expiresAt?: number;
}

export interface WriteOptions {
  revision: number;
  expiresAt?: number;
  /** Marks the head of a queue that has entries. */
  waiting?: string;
}

const NO_SUCH_MESSAGE = [10_037, 10_043, 10_057];

export const placeIn = ({ stream, root }: Stream, ...tokens: string[]): Place => ({
  stream,
  subject: [root, ...tokens].join('.'),
});

/** The token by which the keys of one kind can be listed. */
const kindOf = (key: string): string => /^[\w-]{1,32}(?=\.)/.exec(key)?.[0] ?? '_';

export const kindFilter = (prefix: string): string => (prefix.includes('.') ? kindOf(prefix) : '*');

export const tokensOf = (key: string): string[] => [kindOf(key), digest(key)];

export const expiryIn = (fields?: MsgHdrs): number => Number(fields?.get('Expires') || Infinity);

export const waitingIn = (fields?: MsgHdrs): string => decodeURIComponent(fields?.get('Waiting') ?? '');

export type Cells = ReturnType<typeof createCells>;

export function createCells(layout: Layout, now: () => number) {
  const { js, jsm } = layout;
  /** Asks the stream's leader, so it sees every write that was acknowledged. */
  const last = ({ stream, subject }: Place) =>
    retrying(() => jsm.streams.getMessage(stream, { last_by_subj: subject }));
  const claim = createClaims(layout, async (place) => (await last(place))?.seq ?? 0);

  async function read<T>(place: Place): Promise<Cell<T>> {
    const message = await last(place);
    if (!message) return { revision: 0, isLive: false };
    const [expiresAt, text] = [expiryIn(message.header), message.string()];
    const isLive = expiresAt > now();
    return { revision: message.seq, isLive, expiresAt, value: isLive && text ? JSON.parse(text) : undefined };
  }

  /** Resolves to the new revision, or to undefined if the cell is no longer at `revision`. */
  async function write(place: Place, value: unknown, { revision, expiresAt, waiting }: WriteOptions) {
    if (!(await claim(place, revision))) return undefined;
    const [fields, id, data] = [headers(), nuid.next(), Buffer.from(JSON.stringify(value) ?? '')];
    fields.set('Write', id);
    if (expiresAt !== undefined) fields.set('Expires', String(expiresAt));
    if (waiting) fields.set('Waiting', encodeURIComponent(waiting));
    // A 2.9 cluster checks a revision before it replicates, so two writers can both pass. It checks the id after.
    const msgID = revision === 0 ? id : digest(`${place.subject} ${revision}`);
    let mayHaveLanded = false;
    const ack = await retrying(() =>
      js
        .publish(place.subject, data, { headers: fields, msgID, expect: { lastSubjectSequence: revision } })
        .catch((error: unknown) => {
          if (codeOf(error) === JetStreamApiCodes.StreamWrongLastSequence) return undefined;
          mayHaveLanded ||= !isBusySubject(error);
          throw error;
        }),
    );
    if (ack && !ack.duplicate) return ack.seq;
    if (!mayHaveLanded) return undefined;
    // The answer to an earlier try was lost. To call that a conflict would have the caller apply its change twice.
    const current = await last(place);
    if (current?.header.get('Write') === id) return current.seq;
    throw new Error('NATS left it unknown whether a write was made');
  }

  return {
    last,
    read,
    write,

    /** Writes unless a live cell is there. Resolves to whichever is there afterwards. */
    async create<T>(place: Place, value: T, expiresAt?: number): Promise<Cell<T> & { isNew?: true }> {
      for (let over = 0; ;) {
        const revision = await write(place, value, { revision: over, expiresAt });
        if (revision) return { revision, isLive: true, value, expiresAt, isNew: true };
        const known = await read<T>(place);
        if (known.isLive) return known;
        over = known.revision;
      }
    },

    at: (stream: string, revision: number) => retrying(() => jsm.streams.getMessage(stream, { seq: revision })),

    /** By revision, so a cell that has been written since is safe. `scrubs` also overwrites the bytes on disk. */
    delete: (stream: string, revision: number, scrubs = false) =>
      retrying(() =>
        jsm.streams.deleteMessage(stream, revision, scrubs).catch((error: unknown) => {
          if (!NO_SUCH_MESSAGE.includes(codeOf(error) ?? 0)) throw error;
        }),
      ),
  };
}
