import type { Tap } from '../people/diary.ts';
import { guestsLookAgain } from '../people/guests.ts';
import { readScreen, type Screen } from '../people/screen.ts';
import type { Said, Sighting } from '../world/wire.ts';
import type { Person, World } from '../world/world.ts';
import { followsBackup, forgottenLinks } from './forgotten.ts';

export interface Side extends Screen {
  person: Person;
}

export interface Sent extends Sighting {
  said: Said;
  /** Missing where it left a hub. */
  person?: Person;
}

/** What the checks go by: each person's final screen, what crossed the wire, and what was tapped. */
export interface Evidence {
  world: World;
  sides: Side[];
  /** What each guest's page shows. */
  pages: Awaited<ReturnType<typeof guestsLookAgain>>;
  sent: Sent[];
  /** The taps that took effect, or may have. */
  taps: Tap[];
  forgotten: Set<string | undefined>;
}

export async function gatherEvidence(world: World): Promise<Evidence> {
  const { clock, wire, people, diary } = world;
  const pages = await guestsLookAgain(world);
  const sides: Side[] = [];
  const forgotten = forgottenLinks(world);
  for (const person of people) {
    const screen = await person.phone.use(readScreen);
    sides.push({ person, ...screen, links: screen.links.filter(({ id }) => !forgotten.has(id)) });
  }
  await clock.finish(wire.openAll());
  const sent = wire.sightings.map((sighting) => ({
    ...sighting,
    said: wire.said(sighting.envelope),
    person: people.find(({ name }) => sighting.phone?.startsWith(name)),
  }));
  const taps = diary
    .filter(({ outcome }) => outcome !== 'refused')
    .map((tap): Tap => (followsBackup(tap) || forgotten.has(tap.link) ? { ...tap, outcome: 'unknown' } : tap));
  return { world, sides, pages, sent, taps, forgotten };
}

export const isOpen = (link?: { state: string }): boolean => link?.state === 'active' || link?.state === 'expired';

export const holdersOf = ({ sides }: Evidence, id?: string) =>
  sides.flatMap((side) => side.links.filter((link) => link.id === id).map((link) => ({ side, link })));

/** Whether either side of the link has restored a backup. */
export const wasRestored = (evidence: Evidence, link?: string): boolean =>
  holdersOf(evidence, link).some(({ side }) => side.person.restores.length > 0);
