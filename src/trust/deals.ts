import type { Anchor, Reference } from '../protocol/public/directory-api.ts';
import type { CheckOne } from './check.ts';
import { kindOf, parseCredential, subjectKeyOf, subjectOf } from './credential.ts';
import { buildGraph } from './graph.ts';
import { checkFromAnchors } from './reach.ts';

/** What one buyer's first, second and third deal count for. Later ones add nothing. */
const REPEATS = [1, 0.5, 0.25];

export interface Seller {
  key: string;
  /** From its own credentials: a firm that buys from itself under a second key earns nothing. */
  inns: unknown[];
}

interface DealRecord {
  deals: number;
  buyers: number;
  volume: number;
}

export interface Confirmation {
  /** Its INN, or else its key. */
  buyer: string;
  key: string;
  authority: number;
  deal: string;
}

function dealIn(receipt: unknown, seller: Seller): string | undefined {
  const credential = parseCredential(receipt);
  if (!credential || kindOf(credential) !== 'CompletedDeal' || subjectKeyOf(credential) !== seller.key)
    return undefined;
  const { deal } = subjectOf(credential);
  return typeof deal === 'string' ? deal : undefined;
}

/** The receipts that count: those of verified organizations other than the seller. */
export async function confirmationsIn(
  { receipts, credentials }: Reference,
  seller: Seller,
  anchors: Anchor[],
  checkOne: CheckOne,
): Promise<Confirmation[]> {
  const deals = receipts.map((receipt) => dealIn(receipt, seller));
  if (deals.every((deal) => deal === undefined)) return [];
  const checked = await checkFromAnchors([...receipts, ...credentials], anchors, seller.key, checkOne);
  const { organizations } = buildGraph(checked, anchors, seller.key);
  return checked.flatMap(({ signer: key = '', problem }, at) => {
    const [deal, firm] = [deals[at], organizations.get(key)];
    if (problem || deal === undefined || !firm || (firm.inn && seller.inns.includes(firm.inn))) return [];
    return [{ buyer: typeof firm.inn === 'string' ? firm.inn : key, key, authority: firm.authority, deal }];
  });
}

/** A buyer counts once, however many keys it has. A failure costs nothing. */
export async function countDeals(
  references: Reference[],
  seller: Seller,
  anchors: Anchor[],
  checkOne: CheckOne,
): Promise<DealRecord> {
  const confirmed = await Promise.all(references.map((one) => confirmationsIn(one, seller, anchors, checkOne)));
  const buyers = new Map<string, { authority: number; deals: Set<string> }>();
  for (const { buyer, authority, deal } of confirmed.flat()) {
    const { authority: best = 0, deals = new Set<string>() } = buyers.get(buyer) ?? {};
    buyers.set(buyer, { authority: Math.max(best, authority), deals: deals.add(deal) });
  }
  const weights = [...buyers.values()].flatMap(({ authority, deals }) =>
    REPEATS.slice(0, deals.size).map((weight) => weight * authority),
  );
  return { deals: weights.length, buyers: buyers.size, volume: weights.reduce((sum, weight) => sum + weight, 0) };
}
