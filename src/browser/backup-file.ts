import type { RestoreOptions } from '../agent/backup/restore.ts';
import { MAX_BACKUP_BYTES, type BackupSummary } from '../agent/backup/summary.ts';
import type { PasskeyProof } from '../agent/passkey/passkey.ts';
import { isRefusalCode, Refusal } from '../agent/refusal.ts';
import { StorageFailure, type StorageFailureCode } from './storage-failure.ts';
import type { Wrapped } from './vault.ts';
import { runJob } from './worker-job.ts';

// All of it runs in a worker: the passphrase is slow by design, and a large account takes seconds to read or write.

export interface OpenedBackup {
  summary: BackupSummary;
  /** A blob passes through the page without a copy, which would freeze it. It may be put on disk, so it is wrapped. */
  contents: { iv: Wrapped['iv']; ciphertext: Blob };
}

export type BackupJob =
  | { job: 'make'; passphrase: string; proof?: PasskeyProof }
  | { job: 'open'; passphrase: string; file: File }
  | { job: 'restore'; contents: OpenedBackup['contents']; options: RestoreOptions };

const errorFor = (code: string): Error =>
  isRefusalCode(code) ? new Refusal(code) : new StorageFailure(code as StorageFailureCode);

function inWorker<T>(job: BackupJob, signal: AbortSignal): Promise<T> {
  const worker = new Worker(new URL('./workers/backup-worker.ts', import.meta.url), { type: 'module' });
  return runJob(worker, job, { signal, errorFor });
}

/** `proof` is from `agent.permitBackup`, since only a page can ask for a passkey. */
export const makeBackupFile = (passphrase: string, proof: PasskeyProof | undefined, signal: AbortSignal) =>
  inWorker<Uint8Array<ArrayBuffer>>({ job: 'make', passphrase, proof }, signal);

export async function openBackup(file: File, passphrase: string, signal: AbortSignal): Promise<OpenedBackup> {
  if (file.size > MAX_BACKUP_BYTES) throw new Refusal('backup-too-large');
  return inWorker({ job: 'open', file, passphrase }, signal);
}

/** It is one write, so cancelling leaves nothing, or everything if it came too late. */
export const restoreBackup = ({ contents }: OpenedBackup, options: RestoreOptions, signal: AbortSignal) =>
  inWorker<void>({ job: 'restore', contents, options }, signal);
