/** Runs in the page, so it refers to nothing outside itself. Counts what the hub has yet to take. */
export async function countUnsent(): Promise<number> {
  const db = await new Promise<IDBDatabase>((done) => {
    const opening = indexedDB.open('parley');
    opening.onsuccess = () => done(opening.result);
  });
  const entries = db.transaction('entries').objectStore('entries');
  const changed = entries.count(IDBKeyRange.bound('changed-', 'changed-~'));
  // 0 from a change until the sheets that it outdates are marked.
  const renewed = entries.get('sheets-renewed-at/');
  const outbox = entries.getAll(IDBKeyRange.bound('outbox/', 'outbox/~'));
  await new Promise((done) => (outbox.onsuccess = done));
  db.close();
  const queued = (outbox.result as { delivery: string }[]).filter(({ delivery }) => delivery === 'queued');
  return changed.result + (renewed.result ? 0 : 1) + queued.length;
}
