import * as z from 'zod/mini';
import { MAX_ENVELOPE_AGE } from '../protocol/envelope.ts';
import { contact, ofOneKind, operatorName, profileFields, type RuProfile } from '../protocol/ru-profile.ts';
import { DAY } from '../time/units.ts';

/** The profile's own example has zeros, and they pass the check digits. */
const notZeros = z.refine<string>((digits) => !digits.startsWith('00'));

const profileSchema = z
  .strictObject({ ...profileFields, inn: profileFields.inn.check(notZeros), ogrn: profileFields.ogrn.check(notZeros) })
  .check(ofOneKind);

export const operatorSchema = z.strictObject({ name: operatorName, contact, profile: z.optional(profileSchema) });

interface Declared {
  operator?: z.output<typeof operatorSchema>;
  taskRetentionDays?: number;
}

export const taskRetention = ({ taskRetentionDays = 30 }: Declared): number => taskRetentionDays * DAY;

/** Undefined until the operator has given real details. What the code decides is not theirs to declare. */
export function declaredProfile(config: Declared): RuProfile | undefined {
  if (!config.operator?.profile) return undefined;
  const { profile, ...operator } = config.operator;
  const { inn, ogrn, passport, residency, rules, registry } = profile;
  // A finished task's message may still wait for the phone.
  const retentionDays = Math.max(taskRetention(config), MAX_ENVELOPE_AGE) / DAY;
  return {
    operator: { ...operator, inn, ogrn },
    principal: 'person',
    passport,
    authority: { maxLevel: 3 },
    data: { residency, personalData: true, retentionDays },
    disclosure: { identifiesAsAI: true },
    rules: rules?.length ? rules : undefined,
    registry,
  };
}
