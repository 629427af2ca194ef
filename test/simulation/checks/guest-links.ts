import { GuestProblem } from '../../../src/agent/guests/visitor.ts';
import { hoursOf } from '../people/diary.ts';
import { isSame } from '../people/slots.ts';
import type { Evidence } from './evidence.ts';
import { expect } from './violation.ts';

export function checkGuestLinks({ world, sides, pages }: Evidence): void {
  const { guests, trace } = world;
  for (const [index, guest] of guests.entries()) {
    const { name, group, organiser, picks } = guest;
    const page = pages[index];
    const view = sides
      .find(({ person }) => person === organiser)
      ?.meetings.find((one) => one.title === group && one.group?.link);
    const isUndisturbed = organiser.restores.length === 0 && !trace.reached.has('hub loses its disk');
    const booked = picks.findLast(({ isBooked }) => isBooked);
    const rival = guests.find(
      (other) => other !== guest && other.group === group && other.picks.some(({ isBooked }) => isBooked),
    );
    expect(!(booked && rival && isUndisturbed), 'guest', () => `${name} and ${rival?.name} both won ${group}`);
    if (booked && isUndisturbed && !view?.ending) {
      const isKept =
        view?.status === 'confirmed' && picks.slice(picks.indexOf(booked)).some(({ slot }) => isSame(slot, view.slot));
      expect(isKept, 'lost', () => `${name}'s pick of ${hoursOf(booked.slot)} in ${group} came to nothing`);
    }

    const isBeyondReach = ['hub loses its disk', 'hub closes for good', 'withdraw link'].some((one) =>
      trace.reached.has(one),
    );
    if (booked && organiser.restores.length === 1 && !isBeyondReach) {
      expect(view, 'lost', () => `${organiser.name}'s restore lost ${group}, in which ${name} has a booking`);
    }

    if (!page || page instanceof GuestProblem) {
      const isGone = !view?.group?.link?.text || organiser.restores.length > 0;
      expect(
        isGone || page?.code === 'guest-link-taken',
        'guest',
        () => `${name}'s link to ${group} says ${page?.code}`,
      );
      continue;
    }
    // The link of a replaced phone that nobody could stop.
    if (organiser.restores.length > 0 && guest.hubUrl() !== organiser.hub.url) continue;
    expect(view?.group?.link?.text, 'guest', () => `${name} can still open the withdrawn link to ${group}`);
    const shown = page.cancelled ? 'cancelled' : page.stands && hoursOf(page.stands.slot);
    const held = view.ending ? 'cancelled' : view.status === 'confirmed' ? hoursOf(view.slot) : undefined;
    expect(shown === held, 'guest', () => `of ${group}, ${name} has "${shown}" and ${organiser.name} "${held}"`);
    if (page.stands) trace.reach('a guest has a meeting at the end');
  }
}
