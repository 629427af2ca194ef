import { HubRefusal } from '../../protocol/device-api.ts';
import { MAX_RECEIPTS, MAX_REFERENCES, type Anchor, type Reference } from '../../protocol/public/directory-api.ts';
import { directoryRefusal } from '../../protocol/public/directory-client.ts';
import { createCheckOne } from '../../trust/check.ts';
import { parseCredential, startOf, subjectOf, type Credential } from '../../trust/credential.ts';
import { confirmationsIn } from '../../trust/deals.ts';
import type { Entries, HeldReference } from './entries.ts';
import type { StatusCache } from './status-cache.ts';

/** Small enough that a page and all its references fit in one record. */
export const MAX_REFERENCE_BYTES = 15 * 1024;
/** Far less than a hub reads, since other hubs get a reference nested inside the seller's entry. */
const MAX_DEPTH = 16;

interface Dependencies {
  entries: Entries;
  lists: StatusCache;
  anchors: Anchor[];
  now: () => number;
}

const parsed = (receipts: unknown[]) => receipts.flatMap((receipt) => parseCredential(receipt) ?? []);

const isWithin = (depth: number, value: unknown): boolean =>
  typeof value !== 'object' ||
  !value ||
  (depth > 0 && Object.values(value).every((inner) => isWithin(depth - 1, inner)));

/** One reference for each buyer, with its latest receipts. The buyer who was heard from longest ago makes room. */
function merged(references: HeldReference[], added: HeldReference): HeldReference[] {
  const earlier = references.filter(({ buyer, key }) => buyer === added.buyer || key === added.key);
  const receiptsIn = (held: HeldReference[]) => parsed(held.flatMap(({ reference }) => reference.receipts));
  const [receipt] = receiptsIn([added]);
  // Receipts are public, so one that is sent again must change nothing.
  const isNews = (other: Credential) => receipt && startOf(receipt) > startOf(other);
  if (!receipt || !receiptsIn(earlier).every(isNews)) return references;
  // The new credentials say nothing of the firm's other keys.
  const held = receiptsIn(earlier.filter(({ key }) => key === added.key));
  const others = held.filter((other) => subjectOf(other).deal !== subjectOf(receipt).deal);
  const reference = { ...added.reference, receipts: [...others, receipt].slice(-MAX_RECEIPTS) };
  if (Buffer.byteLength(JSON.stringify(reference)) > MAX_REFERENCE_BYTES) {
    throw new HubRefusal('bad-request', `A buyer's receipts and credentials are over ${MAX_REFERENCE_BYTES} bytes.`);
  }
  return [...references.filter((other) => !earlier.includes(other)), { ...added, reference }].slice(-MAX_REFERENCES);
}

/** Keeps a buyer's receipt only if it counts, so that throwaway keys cannot crowd out real buyers. */
export async function takeReference({ entries, lists, anchors, now }: Dependencies, name: string, added: Reference) {
  const entry = await entries.get(name);
  if (!entry) throw directoryRefusal('unknown-handle');
  if (added.receipts.length > 1) throw new HubRefusal('bad-request', 'Send one receipt at a time.');
  if (!isWithin(MAX_DEPTH, added)) throw new HubRefusal('bad-request', 'The JSON is nested too deeply.');
  const seller = { key: entry.identity.signingKey, inns: [] };
  const [confirmed] = await confirmationsIn(added, seller, anchors, createCheckOne(lists.fresh(), now()));
  if (!confirmed) {
    const rule = 'This hub keeps a receipt only from a buyer whom one of its trust anchors has verified.';
    throw new HubRefusal('unverified-buyer', rule);
  }
  const { buyer, key } = confirmed;
  await entries.changeReferences(name, (references) => merged(references, { buyer, key, reference: added }));
}
