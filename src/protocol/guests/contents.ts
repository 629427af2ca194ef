import * as z from 'zod/mini';
import { fromBase64, hash, inContext, toBase64 } from '../bytes.ts';
import * as field from '../fields.ts';
import { sealingKeyFrom, type KeyPair } from '../keys.ts';
import { padded } from '../padding.ts';
import { seal, unseal } from '../seal.ts';

// What an organiser and a guest say to each other through a guest link. The hub can read none of it.

export const MAX_LINK_SLOTS = 10;
export const MAX_LINK_GUESTS = 50;
export const MARKS = ['yes', 'maybe', 'no'] as const;

const mark = z.enum(MARKS);
const someSlots = <T extends z.ZodMiniType>(each: T) => z.array(each).check(z.maxLength(MAX_LINK_SLOTS));

const invitationSchema = z.object({
  organiser: field.name,
  /** `one`: the first to pick a slot has the meeting. `several`: each marks the slots, and the organiser picks. */
  mode: z.enum(['one', 'several']),
  /** What answers are sealed to. */
  sealingKey: field.sealingKey,
  ...field.wording,
  note: field.note,
  /** What is on offer now. Beside `stands`, it would move the meeting. */
  slots: someSlots(field.interval),
  answerBy: z.optional(field.time),
  stands: z.optional(z.object({ slot: field.interval, ...field.wording })),
  cancelled: z.optional(z.object({ note: field.note })),
  /** Of the calendar file. */
  sequence: z.int(),
  /** With one guest: the revision of their answer that all this takes into account. */
  heard: z.optional(z.int()),
  /** Only where the organiser chose to show the answers. The marks follow `slots`. */
  answers: z.optional(z.array(z.object({ id: field.address, name: field.name, marks: someSlots(z.nullable(mark)) }))),
  /** When this edition was made, and the organiser's signature, by which a restored device knows its own word. */
  version: field.version,
  sig: field.signature,
});

export const answerSchema = z.object({
  name: field.name,
  /** One guest's pick is a single `yes`. */
  marks: someSlots(z.object({ slot: field.interval, mark })),
  note: field.note,
  /** One guest calls the meeting off. */
  cancels: z.optional(z.boolean()),
});

export type Invitation = z.output<typeof invitationSchema>;
export type Answer = z.output<typeof answerSchema>;
export type Mark = (typeof MARKS)[number];

/** Seals values of one schema, padded to `sizes`. `label` says where one belongs, and it opens nowhere else. */
export function sealed<Label, Schema extends z.ZodMiniType>(use: string, schema: Schema, sizes: number[]) {
  const binding = (label: Label) => inContext('guest-seal', [use, label]);
  return {
    seal: async (value: z.output<Schema>, recipient: string, label: Label): Promise<string> =>
      toBase64(await seal(padded(z.encode(schema, value), sizes), recipient, binding(label))),

    async open(body: string, key: KeyPair, label: Label): Promise<z.output<Schema> | undefined> {
      try {
        return z.parse(
          schema,
          JSON.parse(new TextDecoder().decode(await unseal(fromBase64(body), key, binding(label)))),
        );
      } catch {
        return undefined;
      }
    },
  };
}

/** Opens what the organiser seals for whoever has the link. */
export const readersKey = (secret: string): KeyPair => sealingKeyFrom(hash('guest-sealing-key', secret));

const text = z.string();
type AnswerLabel = { link: string; id: string; revision: number };

export const sealedInvitation = sealed<string, typeof invitationSchema>('invitation', invitationSchema, [8192, 32_768]);
export const sealedAnswer = sealed<AnswerLabel, typeof answerSchema>('answer', answerSchema, [3072]);
export const sealedInvite = sealed<string, typeof text>('invite', text, [512]);
