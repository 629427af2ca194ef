import * as z from 'zod/mini';
import * as field from '../../protocol/fields.ts';
import { anchorSchema } from '../../protocol/public/directory-api.ts';
import { handleName } from '../../protocol/public/handle.ts';

/** Names that would pass for the hub itself. */
const RESERVED = 'abuse admin administrator api help hub official operator parley root security support system www';

/** The same for names that are easy to mistake for each other, such as `mebel`, `rnebe1` and `me-bel`. */
const skeleton = (name: string): string =>
  name
    .replaceAll('-', '')
    .replace(/[1i]/g, 'l')
    .replaceAll('0', 'o')
    .replaceAll('5', 's')
    .replaceAll('rn', 'm')
    .replaceAll('vv', 'w');

const NAME_HINT = 'A name has 2 to 32 small Latin letters and digits, with single hyphens between them.';

const grantSchema = z.union(
  [z.strictObject({ key: field.signingKey }), z.strictObject({ code: z.string().check(z.minLength(12)) })],
  'Give either a "key" (did:key:z6Mk…) or a claim "code" of at least 12 characters',
);

export type Grant = z.output<typeof grantSchema>;

const handlesSchema = z
  .record(handleName, grantSchema, { error: ({ code }) => (code === 'invalid_key' ? NAME_HINT : undefined) })
  .check(
    z.superRefine((handles, context) => {
      const taken = new Map(RESERVED.split(' ').map((name) => [skeleton(name), `the reserved name "${name}"`]));
      for (const name of Object.keys(handles)) {
        const twin = taken.get(skeleton(name));
        if (twin) context.addIssue({ code: 'custom', path: [name], message: `It could be mistaken for ${twin}` });
        taken.set(skeleton(name), `"${name}"`);
      }
    }),
  );

export const directoryConfigSchema = z.strictObject({
  handles: z
    .optional(handlesSchema)
    .check(z.describe('who may hold which handle, as {NAME: {key} or {code}}; nobody by default')),
  anchors: z
    .optional(z.array(anchorSchema).check(z.maxLength(100)))
    .check(z.describe('whose credentials count in scores, as [{name, key}]; nobody by default')),
  issuers: z
    .optional(z.array(field.signingKey))
    .check(z.describe("keys besides the anchors' that may publish a status list here")),
});

export type DirectoryConfig = z.output<typeof directoryConfigSchema>;
