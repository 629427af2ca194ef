import type { BackupContents } from '../../agent/backup/contents.ts';
import { decryptBackup, encryptBackup } from '../../agent/backup/file.ts';
import { summaryOf } from '../../agent/backup/summary.ts';
import { Refusal } from '../../agent/refusal.ts';
import type { BackupJob, OpenedBackup } from '../backup-file.ts';
import { createBrowserAgent } from '../browser-agent.ts';
import { workerCalendarReader } from '../calendar-reader.ts';
import { StorageFailure } from '../storage-failure.ts';
import { unwrap, wrap } from '../vault.ts';
import type { JobEvent } from '../worker-job.ts';

const agent = createBrowserAgent(workerCalendarReader, () => undefined);

const tell = (event: JobEvent): void => postMessage(event);

async function open(file: File, passphrase: string): Promise<OpenedBackup> {
  const contents = await decryptBackup(new Uint8Array(await file.arrayBuffer()), passphrase);
  const { iv, ciphertext } = await wrap(contents);
  return { summary: summaryOf(contents), contents: { iv, ciphertext: new Blob([ciphertext]) } };
}

async function run(job: BackupJob): Promise<unknown> {
  switch (job.job) {
    case 'make':
      return encryptBackup(await agent.makeBackup(job.proof), job.passphrase);
    case 'open':
      return open(job.file, job.passphrase);
    case 'restore': {
      const { iv, ciphertext } = job.contents;
      const contents = await unwrap({ iv, ciphertext: await ciphertext.arrayBuffer() });
      return agent.restore(contents as BackupContents, job.options);
    }
  }
}

addEventListener('message', ({ data }: MessageEvent<BackupJob>) => {
  run(data).then(
    (result) => tell({ result }),
    (error: unknown) =>
      error instanceof Refusal || error instanceof StorageFailure
        ? tell({ errorCode: error.code })
        : reportError(error),
  );
});
