import { inTransferWorker } from '../../browser/files/transfer-client.ts';
import { agent } from '../state/agent.ts';

/** The worker has no socket, so the page sends what it queued and tidies what it left. Failures show as a banner. */
export const followUp = (): void => void Promise.allSettled([agent.sync(), agent.doChores()]);

export const runTransfers = (): Promise<void> => inTransferWorker({ job: 'run' });

/** Resolves once the device has its own copy, before the upload ends. */
export async function sendFile(personId: string, file: File): Promise<void> {
  await inTransferWorker({ job: 'offer', personId, file }).finally(followUp);
  // `useTransfers` meets the same failure, and reports it.
  runTransfers().catch(() => undefined);
}
