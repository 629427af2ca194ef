import { HOUR } from '../../time/units.ts';
import type { Writer } from './group-commit.ts';

/** Few enough that no message waits long behind them. */
const BATCH = 500;
/** Writes wait during a rewrite, so a larger database gets none. */
const REWRITTEN_UP_TO = 64 * 1024 ** 2;

/** Returns the function that deletes expired rows, and then the copies of all that has been deleted. */
export function createSweep(writer: Writer, usedBytes: () => number, now: () => number): () => Promise<void> {
  let rewrittenAt = now();

  return async () => {
    const time = now();
    for (const table of ['records', 'entries']) {
      const expired = `SELECT rowid FROM ${table} WHERE expires_at <= ? LIMIT ${BATCH}`;
      while (writer.isOpen() && (await writer.write([`DELETE FROM ${table} WHERE rowid IN (${expired})`, time])) > 0);
    }
    // A row that SQLite once moved between pages can leave a copy in a page's unused middle, which nothing zeroes.
    if (writer.isOpen() && time - rewrittenAt >= HOUR && usedBytes() <= REWRITTEN_UP_TO) {
      rewrittenAt = time;
      await writer.rewrite();
    }
    if (writer.isOpen()) await writer.emptyJournal();
  };
}
