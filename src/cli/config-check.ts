import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { misuse } from './failure.ts';

export type Tree = Record<string, unknown>;
export type Shape = z.core.JSONSchema.JSONSchema;

export interface ConfigSource {
  tree: Tree;
  /** Where a field was given, as `hub.yaml, line 3`. */
  whereIs(path: PropertyKey[]): string;
}

export const isTree = (value: unknown): value is Tree => !!value && typeof value === 'object' && !Array.isArray(value);

export const shapeOf = (schema: z.ZodMiniType): Shape =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

function fieldsIn(shape: Shape, path: string[] = []): string[][] {
  return [
    ...Object.entries(shape.properties ?? {}).flatMap(([name, inner]) => [
      [...path, name],
      ...fieldsIn(inner as Shape, [...path, name]),
    ]),
    ...[shape.items, ...(shape.anyOf ?? []), ...(shape.oneOf ?? [])].flatMap((inner) =>
      isTree(inner) ? fieldsIn(inner, path) : [],
    ),
  ];
}

const squeezed = (path: string[]): string =>
  path
    .join('')
    .toLowerCase()
    .replace(/[-_.\s]/g, '');

/** A name that is nearly right, or the right one in the wrong section. */
function suggestion(schema: z.ZodMiniType, path: PropertyKey[]): string {
  const names = path.filter((name) => typeof name === 'string');
  const fields = fieldsIn(shapeOf(schema));
  const nearest = closest(squeezed(names), fields.map(squeezed)) ?? '';
  const isNear = distance(squeezed(names), nearest) <= 2;
  const meant = fields.find((field) => (isNear ? squeezed(field) === nearest : field.at(-1) === names.at(-1)));
  if (!meant) return '';
  return ` Did you mean "${meant.at(-1)}"${meant.length > 1 ? ` inside "${meant.slice(0, -1).join('.')}"` : ''}?`;
}

const { localeError } = english();

const plainError: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'invalid_type') return localeError(issue);
  if (issue.input === undefined) return 'It must be given.';
  if (issue.expected === 'boolean') return 'Give true or false.';
  if (issue.expected === 'array') return 'Give a list, as [a, b].';
  return issue.expected === 'string' && typeof issue.input !== 'object' ? 'Put it in quotes.' : localeError(issue);
};

/** Refuses with the first wrong field and where it was given. It never quotes a value, which may be a secret. */
export function checkConfig<T>(schema: z.ZodMiniType<T>, source: ConfigSource): T {
  const { data, error } = z.safeParse(schema, source.tree, { error: plainError, reportInput: true });
  if (!error) return data;
  // A mistyped name also leaves the right one missing, and is the better thing to hear of.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
  const isUnknown = issue.code === 'unrecognized_keys';
  const path = [...issue.path, ...(isUnknown ? issue.keys.slice(0, 1) : [])];
  const field = `${source.whereIs(path)}: "${path.join('.')}"`;
  if (isUnknown) throw misuse(`${field} is not a setting.${suggestion(schema, path)}`);
  const wantsNumber = issue.code === 'invalid_type' && issue.expected === 'number';
  if (wantsNumber && typeof issue.input === 'string' && /^-?\d+(\.\d+)?$/.test(issue.input)) {
    throw misuse(`${field} is a number. Take off its quotes.`);
  }
  const hint = issue.message.replace(/^Invalid input(: )?/, '').replace(/^./, (first) => first.toUpperCase());
  throw misuse(`${field} is missing or wrong.${hint && ` ${hint.replace(/\.?$/, '.')}`}`);
}
