import * as z from 'zod/mini';
import * as field from '../fields.ts';
import { fileFields } from '../messages.ts';
import { TEXT_LIMITS } from '../text.ts';
import { linkRequestFields, plainLinkId } from './device.ts';

// The draft's messages, as an agent that knows nothing of ours sends them.

const MAX_BUSY_INTERVALS = 5000;

const onLink = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.object({ kind: z.literal(kind), linkId: plainLinkId, ...shape });

export const plainMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tp.link.request'), ...linkRequestFields }),
  onLink('tp.link.accept', { scopes: field.scopes, expires: field.time }),
  z.object({ kind: z.literal('tp.link.decline'), linkId: z.optional(plainLinkId) }),
  onLink('tp.link.revoke', {}),
  onLink('tp.availability.query', { from: field.time, to: field.time }).check(
    z.refine(({ from, to }) => from < to, { path: ['to'] }),
  ),
  onLink('tp.availability.answer', {
    from: z.optional(field.time),
    to: z.optional(field.time),
    busy: z.array(field.interval).check(z.maxLength(MAX_BUSY_INTERVALS)),
  }),
  onLink('tp.meeting.propose', {
    slot: field.interval,
    ...field.wording,
    note: field.note,
  }),
  onLink('tp.meeting.confirm', {
    slot: field.interval,
    status: z.enum(['accepted', 'declined']),
    confirmedByHuman: z.optional(z.boolean()),
    note: field.note,
  }),
  // The draft has no kind for the answer to an offer, so the answer is the offer with a `status`.
  onLink('tp.file.offer', { ...fileFields, status: z.optional(z.enum(['accepted', 'declined'])) }),
  onLink('tp.arrival.notice', { placeRef: field.text(TEXT_LIMITS.place), at: field.time }),
]);

export type PlainMessage = z.output<typeof plainMessageSchema>;
export type PlainOf<Kind extends PlainMessage['kind']> = Extract<PlainMessage, { kind: Kind }>;

/** Leaves out every field that the plain form does not have. */
export const encodePlain = (message: PlainMessage): object => z.encode(plainMessageSchema, message);

const marked = z.object({ kind: z.string().check(z.startsWith('tp.')) });
export const claimsToBePlain = (data: unknown): boolean => z.safeParse(marked, data).success;
