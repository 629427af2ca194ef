import { askPasskey, checkPasskey, type PasskeyProof } from '../passkey/passkey.ts';
import type { Ports } from '../ports.ts';
import type { Runtime } from '../step.ts';
import type { BackupContents } from './contents.ts';
import { noteBackedUp } from './reminder.ts';
import type { RestoreOptions } from './restore.ts';

/** Their code is loaded when first needed. */
export function backupActions(ports: Ports, runtime: Runtime) {
  const permitBackup = () => askPasskey(ports, runtime, 'backup');
  return {
    /** Asks for the passkey, if there is one, on behalf of a `makeBackup` that runs where it cannot. */
    permitBackup,

    async makeBackup(permit?: PasskeyProof): Promise<BackupContents> {
      const proof = permit ?? (await permitBackup());
      const { gatherRecords, backupOf } = await import('./make.ts');
      // A step, so that nothing changes while it reads; the agent's, so that a hub's "moved" cannot lock the keys in.
      const records = await runtime.step('agent', async (step) => {
        await checkPasskey(step, 'backup', proof);
        return gatherRecords(step);
      });
      return backupOf(records);
    },

    noteBackedUp: () => runtime.step('agent', noteBackedUp),

    /** The contents must have passed `parseBackup`, as those of a file that was opened have. */
    async restore(contents: BackupContents, options: RestoreOptions): Promise<void> {
      const { restore } = await import('./restore.ts');
      await runtime.step('person', (step) => restore(step, contents, options));
    },
  };
}
