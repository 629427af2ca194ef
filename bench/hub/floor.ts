import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import sodium from 'sodium-native';
import { scratchFolder } from '../../test/support/processes.ts';
import { percentile, SENDERS, times } from './load.ts';

const SYNCS = 200;
const CHECKS = 3000;

function millisecondsFor(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** What no hub on this machine can do without: a sync for a group of messages, and a signature check for each. */
export function describeFloor(bytes: number): string {
  const message = Buffer.alloc(Math.ceil((bytes * 4) / 3) + 200, 'm');
  const group = Buffer.concat(times(SENDERS / 2, () => message));
  const file = openSync(join(scratchFolder(), 'journal'), 'w');
  const sync = (index: number) => (writeSync(file, group, 0, group.length, index * group.length), fsyncSync(file));
  // The first pass makes the file, which a hub's journal has already done.
  times(SYNCS, sync);
  const syncs = times(SYNCS, (index) => millisecondsFor(() => sync(index)));
  closeSync(file);

  const [key, secret, signature] = [Buffer.alloc(32), Buffer.alloc(64), Buffer.alloc(64)];
  sodium.crypto_sign_keypair(key, secret);
  sodium.crypto_sign_detached(signature, message, secret);
  const checks = times(CHECKS, () =>
    millisecondsFor(() => sodium.crypto_sign_verify_detached(signature, message, key)),
  );
  const [usual, slow] = [0.5, 0.9].map((share) => percentile(syncs, share).toFixed(2));
  const check = Math.round(percentile(checks, 0.5) * 1000);
  return `a bare sync of ${SENDERS / 2} messages takes ${usual} ms (p90 ${slow}), and a signature check ${check} µs`;
}
