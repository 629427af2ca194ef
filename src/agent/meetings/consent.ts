import { sign, verify } from '../../protocol/keys.ts';
import type { Interval } from '../../time/intervals.ts';
import { requireKeys } from '../links/keys.ts';
import type { Link } from '../links/link.ts';
import type { View } from '../step.ts';

// Each side keeps the other's signature on what they proposed or accepted. After a restore it is how a person's
// own yes is told from a peer's claim that they gave one.

interface Terms {
  version: number;
  title?: string;
  place?: string;
}

const consentTo = (link: Link, meetingId: string, { version, title, place }: Terms, slot: Interval) => ({
  linkId: link.id,
  meetingId,
  version,
  slot,
  title,
  place,
});

export async function signConsent(view: View, link: Link, meetingId: string, terms: Terms, slot: Interval) {
  return sign('consent', consentTo(link, meetingId, terms, slot), (await requireKeys(view, link.address)).signing);
}

/** One for each slot. A plain link has nowhere to carry them. */
export async function signConsents(
  view: View,
  link: Link,
  meetingId: string,
  terms: Terms,
  slots: readonly Interval[],
) {
  if (link.transport === 'plain') return undefined;
  return Promise.all(slots.map((slot) => signConsent(view, link, meetingId, terms, slot)));
}

export async function didIConsent(
  view: View,
  link: Link,
  meetingId: string,
  terms: Terms & { slots: readonly Interval[]; consents?: (string | undefined)[] },
): Promise<boolean> {
  const { did } = (await requireKeys(view, link.address)).signing;
  return terms.slots.every((slot, index) =>
    verify('consent', consentTo(link, meetingId, terms, slot), terms.consents?.[index] ?? '', did),
  );
}
