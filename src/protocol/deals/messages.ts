import * as z from 'zod/mini';
import { stepSchema, type DealStep } from './step.ts';

/** A side adds at most an offer and a REJECT, or an ACCEPT and a BINDING, before the other answers. */
const steps = z.array(stepSchema).check(z.minLength(1), z.maxLength(2));

export const MOVE = z.object({ kind: z.literal('aip.deal.move'), steps });
/** Its last step is a BINDING. */
export const SIGN = z.object({ kind: z.literal('aip.deal.sign'), steps });

export interface DealMessage {
  kind: 'aip.deal.move' | 'aip.deal.sign';
  steps: DealStep[];
}
