import * as z from 'zod/mini';
import * as field from '../../protocol/fields.ts';
import { MAX_URL_LENGTH } from '../../protocol/plain/device.ts';
import { A2aError } from './errors.ts';

export function checked<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  throw invalidField(field.failedField(result.error) || 'params');
}

export const invalidField = (name: string) =>
  new A2aError('INVALID_PARAMS', `The field "${name}" is missing or wrong.`);

/** Protobuf's JSON also allows a field's snake_case name, and null for one that is not set. */
function proto<Shape extends z.core.$ZodShape>(shape: Shape) {
  const camel = (name: string): string => name.replace(/_(\w)/g, (_match, letter: string) => letter.toUpperCase());
  const renamed = z.transform((value: unknown): unknown => {
    if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
    const entries = Object.entries(value);
    if (entries.every(([name, given]) => given !== null && !name.includes('_'))) return value;
    const set = entries.filter(([, given]) => given !== null);
    return Object.fromEntries(set.map(([name, given]) => [camel(name), given]));
  });
  return z.pipe(renamed, z.object(shape));
}

const id = z.string().check(z.minLength(1), z.maxLength(200));
const maybeId = z.optional(z.string().check(z.maxLength(200)));
const headerText = z.string().check(z.regex(/^[ -~]{0,2000}$/));
const url = z.string().check(z.maxLength(MAX_URL_LENGTH));
const historyLength = z.optional(z.int().check(z.gte(0)));

export const TASK_STATES = [
  'TASK_STATE_UNSPECIFIED',
  'TASK_STATE_SUBMITTED',
  'TASK_STATE_WORKING',
  'TASK_STATE_INPUT_REQUIRED',
  'TASK_STATE_AUTH_REQUIRED',
  'TASK_STATE_COMPLETED',
  'TASK_STATE_FAILED',
  'TASK_STATE_CANCELED',
  'TASK_STATE_REJECTED',
] as const;

const hookFields = {
  id: maybeId,
  url,
  token: z.optional(headerText),
  authentication: z.optional(z.object({ scheme: headerText, credentials: z.optional(headerText) })),
};
const hookSchema = proto(hookFields);

const partSchema = proto({
  text: z.optional(z.string()),
  raw: z.optional(z.string()),
  url: z.optional(url),
  data: z.optional(z.unknown()),
}).check(z.refine((part) => Object.keys(part).length === 1));

export const sendParams = z.compile(
  proto({
    message: proto({
      messageId: id,
      role: z.literal('ROLE_USER'),
      parts: z.array(partSchema).check(z.minLength(1), z.maxLength(32)),
      contextId: maybeId,
      taskId: maybeId,
      referenceTaskIds: z.optional(z.array(id).check(z.maxLength(8))),
      metadata: z.optional(z.object({ agentCard: z.optional(url) })),
    }),
    configuration: z.optional(proto({ taskPushNotificationConfig: z.optional(hookSchema), historyLength })),
  }),
);

export const taskParams = proto({ id, historyLength });

export const listParams = proto({
  contextId: maybeId,
  status: z.optional(z.enum(TASK_STATES)),
  pageSize: z.optional(z.int().check(z.gte(1), z.lte(100))),
  pageToken: z.optional(z.string().check(z.regex(/^(\d{15}[a-z2-7]{26})?$/))),
  statusTimestampAfter: z.optional(field.time),
  includeArtifacts: z.optional(z.boolean()),
  historyLength,
});

export const newHookParams = proto({ taskId: id, ...hookFields });
export const hookParams = proto({ taskId: id, id });
export const hooksParams = proto({ taskId: id });

export type CallerMessage = z.output<typeof sendParams>['message'];
export type Part = z.output<typeof partSchema>;
export type NewHook = z.output<typeof hookSchema>;
