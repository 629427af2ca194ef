import type { HeldAnswer } from '../../protocol/guests/api.ts';
import { guestLinkText } from '../../protocol/guests/link.ts';
import type { AddressKeys } from '../../protocol/keys.ts';
import type { Interval } from '../../time/intervals.ts';
import type { GuestLink } from '../groups/group.ts';
import { publicHubUrl } from '../links/keys.ts';
import type { Tries } from '../moving/patience.ts';
import { SECRETS_PREFIX } from '../ports.ts';
import type { Step, View } from '../step.ts';
import { table } from '../store/table.ts';

/** A guest link's keys, and how it stands with the hub. What it offers and what guests said are in its meeting. */
export interface Publication extends AddressKeys {
  id: string;
  meeting: string;
  secret: string;
  spare: string;
  /** Sealed again only when what it says changes, or a guest could tell when another has answered. */
  edition?: { fingerprint: string; version: number; body: string };
  /** As the hub holds them, to give back if it loses them. */
  answers: HeldAnswer[];
  invites: { guest?: string; id: string; body: string }[];
  /** Every slot that the hub may have shown since its answers were last read. Unknown after a restore. */
  pickable?: Interval[];
  /** The fingerprint of what the hub was last given. */
  published?: string;
  /** The hub has said that there is an answer. */
  hasNews?: boolean;
  /** Why the hub would not take it. */
  problem?: string;
  /** After a restore, the hub that may know more than the backup. */
  formerHub?: string;
}

export const publications = table<Publication>(`${SECRETS_PREFIX}-guest-link`, ({ id }) => id);

/** After a restore, a hub that is still to be asked for the links made since the backup. */
export interface LinkSearch extends Tries {
  hubUrl: string;
  /** The time of the restore. */
  before: number;
}

export const linkSearches = table<LinkSearch>('guest-link-search', ({ hubUrl }) => encodeURIComponent(hubUrl));

export async function noteGuestNews(step: Step, id: string): Promise<void> {
  const known = await step.get(publications, id);
  if (known) step.put(publications, { ...known, hasNews: true });
}

export async function linkTextOf(view: View, { id, isWithdrawn }: GuestLink) {
  const known = await view.get(publications, id);
  const text = known && !isWithdrawn ? guestLinkText(await publicHubUrl(view), id, known.secret) : undefined;
  return { text, problem: known?.problem };
}
