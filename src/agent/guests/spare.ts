import * as z from 'zod/mini';
import { hash, toBase32 } from '../../protocol/bytes.ts';
import * as field from '../../protocol/fields.ts';
import { sealed } from '../../protocol/guests/contents.ts';
import { sealingKeyFrom } from '../../protocol/keys.ts';

// A link may be newer than the last backup, so its hub keeps a copy of its keys that only the identity's seed opens.

const keyPair = z.object({ did: z.string(), secret: z.string() });

const spareSchema = z.object({
  meeting: z.string(),
  secret: z.string(),
  signing: keyPair,
  sealing: keyPair,
  madeAt: z.number(),
});

type Spare = z.output<typeof spareSchema>;

const sealedSpare = sealed<null, typeof spareSchema>('spare', spareSchema, [512]);

/** A missing seed would hash like any value, and give keys that anyone can work out. */
const checked = (seed: string): string => z.parse(field.secret, seed);

/** Nobody is shown its public half, so nobody else can seal a spare either. */
const spareKey = (seed: string) => sealingKeyFrom(hash('guest-spare-key', checked(seed)));

/** Another at each hub, so that a former one cannot watch the next. */
export const shelfOf = (seed: string, hubUrl: string): string =>
  toBase32(hash('guest-shelf', [checked(seed), hubUrl]).subarray(0, 16));

export const sealSpare = (spare: Spare, seed: string): Promise<string> =>
  sealedSpare.seal(spare, spareKey(seed).did, null);

export function openSpares(bodies: string[], seed: string) {
  const key = spareKey(seed);
  return Promise.all(bodies.map((body) => sealedSpare.open(body, key, null)));
}
