import type { Step } from '../step.ts';
import { table } from '../store/table.ts';

interface Unpublished {
  address: string;
  /** When it last changed, as a tick. */
  since: number;
}

/** Addresses whose state the hub must have before any message goes out. */
export const changedAddresses = table<Unpublished>('changed-address', ({ address }) => address);
/** Addresses of which only the busy sheet is old. There can be hundreds, so messages go first. */
export const changedSheets = table<Unpublished>('changed-sheet', ({ address }) => address);

export function addressChanged(step: Step, address: string, list = changedAddresses): void {
  step.put(list, { address, since: step.tick() });
}
