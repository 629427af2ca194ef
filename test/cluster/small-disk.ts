import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type TestContext } from 'vitest';
import { scratchFolder } from '../support/processes.ts';

const SIZE = 128 * 1024 ** 2;

/** A file system of its own, which really runs out of room. The test is skipped, with a warning, where none can be mounted. */
export function smallDisk({ task, skip, onTestFinished }: TestContext) {
  const folder = scratchFolder();
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${SIZE}`, 'tmpfs', folder], { stdio: 'ignore' });
  } catch {
    process.stderr.write(
      `\nWARNING: NO FULL DISK WAS TESTED. Run as a user who can mount a tmpfs. Skipped: ${task.name}\n\n`,
    );
    skip('this user cannot mount a tmpfs');
  }
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  const ballast = join(folder, 'ballast');

  return {
    folder,
    fill(): void {
      expect(() => writeFileSync(ballast, Buffer.alloc(SIZE))).toThrow('ENOSPC');
    },
    free: () => rmSync(ballast),
  };
}
