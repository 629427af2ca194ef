import type { RefusalCode } from '../../agent/refusal.ts';

export type TransferJob = { job: 'run' } | { job: 'offer'; personId: string; file: File };

/** A thrown error loses its class on the way out of a worker, so a refusal travels as its code. */
export interface TransferOutcome {
  refusal?: RefusalCode;
  fault?: string;
}
