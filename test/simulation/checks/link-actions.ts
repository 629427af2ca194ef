import { SCOPES } from '../../../src/protocol/scopes.ts';
import { DAY } from '../../../src/time/units.ts';
import { describeTap, type Tap } from '../people/diary.ts';
import { short } from '../world/trace.ts';
import { holdersOf, isOpen, type Evidence } from './evidence.ts';
import { lostAddresses } from './forgotten.ts';
import { expect } from './violation.ts';

const isWithin = (some: string[], all: string[]): boolean => some.every((scope) => all.includes(scope));

function hasEffect(evidence: Evidence, tap: Tap): boolean {
  const { taps, sides } = evidence;
  const holders = holdersOf(evidence, tap.link);
  const open = holders.filter(({ link }) => isOpen(link));
  const wasRevoked = taps.some(({ act, link }) => act === 'revoke' && link === tap.link);
  switch (tap.act) {
    case 'join': {
      const rivals = taps.filter((other) => other !== tap && other.invite === tap.invite && other.act !== 'invite');
      const wasSeen = sides.some(({ log }) =>
        log.some(({ direction, purpose }) => direction === 'in' && purpose === tap.note),
      );
      const wasTakenBack = taps.some(({ act, person }) => act === 'revoke' && person === tap.person);
      const isInviteLost = lostAddresses(evidence.world).some((address) => tap.invite?.includes(address));
      // A backup has no join that is still queued.
      const isJoinLost = !tap.link && tap.phone !== tap.person.phone.name;
      return (
        isInviteLost ||
        isJoinLost ||
        wasSeen ||
        holders.length === 2 ||
        rivals.length > 0 ||
        (tap.link ? wasRevoked : wasTakenBack)
      );
    }
    case 'accept':
      return wasRevoked || open.length === 2;
    case 'decline link':
    case 'revoke':
      return holders.every(({ link }) => link.state === 'declined' || link.state === 'revoked');
    default:
      return true;
  }
}

/** The links end as the people's taps say that they should. */
export function checkLinkActions(evidence: Evidence): void {
  const { world, taps, sides } = evidence;
  for (const tap of taps.filter(({ outcome }) => outcome === 'done')) {
    expect(hasEffect(evidence, tap), 'lost', () => `${tap.person.name}'s "${describeTap(tap)}" came to nothing`);
  }
  for (const { person, links } of sides) {
    for (const link of links.filter(isOpen)) {
      const onLink = taps.filter((tap) => tap.link === link.id);
      const name = `${person.name}'s link ${short(link.id)}`;
      expect(
        onLink.some(({ act }) => act === 'accept'),
        'unasked',
        () => `nobody accepted ${name}`,
      );

      const choices = onLink.filter((tap) => tap.act === 'accept' || (tap.act === 'scopes' && tap.person === person));
      const possible = choices.slice(
        Math.max(
          0,
          choices.findLastIndex(({ outcome }) => outcome === 'done'),
        ),
      );
      // A restored phone keeps what both its backup and its later, forgotten choice allowed.
      const common = SCOPES.filter((scope) => possible.every(({ scopes }) => scopes?.includes(scope)));
      const isAsChosen = possible.some(({ scopes = [] }) =>
        person.restores.length > 0
          ? isWithin(common, link.allowed) && isWithin(link.allowed, scopes)
          : scopes.join() === link.allowed.join(),
      );
      expect(isAsChosen, 'lost', () => `${name} allows [${link.allowed.join()}], which was not the last choice`);

      const termOf = (who: string): number =>
        Math.max(
          ...onLink
            .filter((tap) => tap.outcome === 'done' && (tap.act === 'accept' || tap.person.name === who))
            .map(({ days, clockRead = [] }) => (days ? Math.min(...clockRead) + days * DAY : 0)),
        );
      const agreed = Math.min(termOf(person.name), termOf(link.givenName)) - 2 * world.worstClockError;
      expect((link.expires ?? 0) >= agreed, 'lost', () => `${name} ends before the term that both agreed to`);
    }
  }
}
