import { Refusal } from '../../agent/refusal.ts';
import { SECOND } from '../../time/units.ts';
import type { TransferJob, TransferOutcome } from './transfer-jobs.ts';

/** Ending the worker gives its memory back. */
const IDLE_LIFE = 15 * SECOND;

let worker: Worker | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;
const waiting = new Set<(outcome: TransferOutcome) => void>();

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
  for (const settle of waiting) settle({ fault: 'The transfer worker stopped.' });
}

function startWorker(): Worker {
  const started = new Worker(new URL('../workers/transfer-worker.ts', import.meta.url), { type: 'module' });
  started.addEventListener('error', endWorker);
  return started;
}

/** Encrypting, hashing and writing happen in a worker, which runs an agent of its own on the same store. */
export function inTransferWorker(job: TransferJob): Promise<void> {
  clearTimeout(idle);
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    function settle({ refusal, fault }: TransferOutcome): void {
      port1.close();
      waiting.delete(settle);
      if (waiting.size === 0) idle = setTimeout(endWorker, IDLE_LIFE);
      if (refusal) reject(new Refusal(refusal));
      else if (fault) reject(new Error(fault));
      else resolve();
    }
    waiting.add(settle);
    port1.onmessage = ({ data }: MessageEvent<TransferOutcome>) => settle(data);
    (worker ??= startWorker()).postMessage(job, [port2]);
  });
}
