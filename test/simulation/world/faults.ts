import type { Chance } from './chance.ts';
import type { Trace } from './trace.ts';

/** The odds of each fault at each step where it can strike, in a run that has it. */
export const FAULT_ODDS = {
  'frame delayed': 0.03,
  'socket cut': 0.015,
  'socket goes silent': 0.004,
  'call dropped': 0.15,
  'call delayed': 0.2,
  'call repeated': 0.2,
  'message taken and lost': 0.08,
  'message taken and held back': 0.3,
  'answer dropped': 0.15,
  'phone disk is slow': 0.02,
  'phone write fails': 0.03,
  'phone dies before a write': 0.015,
  'phone dies after a write': 0.015,
  'hub disk is slow': 0.03,
  'hub write fails': 0.03,
  'hub dies before a write': 0.008,
  'hub dies after a write': 0.008,
};

type Fault = keyof typeof FAULT_ODDS;
export type Faults = ReturnType<typeof createFaults>;

export class InjectedFailure extends Error {}

/** Each run has about half of the faults, since all at once would leave little time for anything to succeed. */
export function createFaults(chance: Chance, trace: Trace) {
  const chosen = new Set(Object.keys(FAULT_ODDS).filter(() => chance.odds(0.5)));
  const faults = {
    areOn: false,
    strikes(fault: Fault, where: string): boolean {
      if (!faults.areOn || !chosen.has(fault) || !chance.odds(FAULT_ODDS[fault])) return false;
      trace.reach(fault);
      trace.note(where, `! ${fault}`);
      return true;
    },
  };
  return faults;
}
