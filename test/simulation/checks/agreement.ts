import type { Person as Link } from '../../../src/agent/links/people.ts';
import type { MeetingView } from '../../../src/agent/meetings/views.ts';
import { hoursOf } from '../people/diary.ts';
import { short } from '../world/trace.ts';
import { isOpen, type Evidence, type Side } from './evidence.ts';
import { expect } from './violation.ts';

/** A refused request or proposal leaves nothing at its receiver, so every way of being over counts as one. */
const OVER = 'over';

function linkSummary(link: Link | undefined, from: 'here' | 'there'): string {
  if (!link || link.state === 'declined' || link.state === 'revoked') return OVER;
  const scopes = from === 'here' ? [link.allowed, link.granted] : [link.granted, link.allowed];
  return `${isOpen(link) ? 'linked' : link.state} ${link.digits} ${scopes.join(' / ')}`;
}

function meetingSummary(meeting: MeetingView | undefined): string {
  if (!meeting || (meeting.status !== 'confirmed' && meeting.status !== 'proposed')) return OVER;
  const { status, slot, proposal } = meeting;
  const waiting = proposal ? `, with v${proposal.version % 1e9} waiting at ${proposal.slots.map(hoursOf).join()}` : '';
  return `${status} at ${hoursOf(slot)}${waiting}`;
}

function compare(what: string, [one, other]: [Side, Side], here: unknown, there: unknown): void {
  const views = () => `${one.person.name} has "${String(here)}" and ${other.person.name} "${String(there)}"`;
  expect(here === there, 'agreement', () => `of ${what}, ${views()}`);
}

export function checkAgreement({ sides, taps, world }: Evidence): void {
  for (const side of sides) {
    for (const link of side.links) {
      const other = sides.find(({ person }) => person.name === link.givenName);
      expect(other, 'agreement', () => `${side.person.name} is linked with an unknown ${link.givenName}`);
      const mirror = other.links.find(({ id }) => id === link.id);
      compare(`link ${short(link.id)}`, [side, other], linkSummary(link, 'here'), linkSummary(mirror, 'there'));
      // A joiner cuts the longest term to a year by its own clock, which may be behind the inviter's.
      const mayBeCut = taps.some((tap) => tap.act === 'accept' && tap.link === link.id && tap.days === 365);
      const gap = Math.abs((link.expires ?? 0) - (mirror?.expires ?? 0));
      if (!mayBeCut || gap > 2 * world.worstClockError) {
        compare(`the term of link ${short(link.id)}`, [side, other], link.expires, mirror?.expires);
      }

      for (const meeting of side.meetings.filter(
        ({ with: [guest], group, member }) => guest?.id === link.id && !group && !member,
      )) {
        const theirs = other.meetings.find(({ id }) => id === meeting.id);
        compare(`meeting ${short(meeting.id)}`, [side, other], meetingSummary(meeting), meetingSummary(theirs));
        if (meeting.status === 'confirmed') world.trace.reach('a meeting stands at the end');
      }
    }
  }
}
