import { callingHub } from '../../../src/agent/guests/hub-call.ts';
import {
  createVisitor,
  GuestProblem,
  type GuestMemory,
  type Seen,
  type Visitor,
} from '../../../src/agent/guests/visitor.ts';
import { MARKS } from '../../../src/protocol/guests/contents.ts';
import { parseGuestLink } from '../../../src/protocol/guests/link.ts';
import type { Interval } from '../../../src/time/intervals.ts';
import { SECOND } from '../../../src/time/units.ts';
import { createCalls } from '../world/calls.ts';
import type { Person, World } from '../world/world.ts';
import { hoursOf } from './diary.ts';
import { optionOn, type Option } from './screen.ts';

/** Someone with a guest link open in a browser. */
export interface Guest {
  name: string;
  organiser: Person;
  group?: string;
  hubUrl(): string;
  /** Resolves to what the page then shows, or to its problem. */
  visit: (work: (visitor: Visitor) => Promise<Seen>) => Promise<Seen | GuestProblem>;
  /** The slots that they tried to pick, and whether the page said that it was booked. */
  picks: { slot: Interval; isBooked: boolean }[];
}

function openPage(world: World, text: string): Pick<Guest, 'visit' | 'hubUrl'> {
  const { clock, chance } = world;
  const link = parseGuestLink(text)!;
  const call = createCalls(world);
  let hubUrl = new URL(text).origin;
  let memory: GuestMemory | undefined;
  const post: Parameters<typeof callingHub>[0] = async (url, request) => {
    const patience = clock.sleep(10 * SECOND).then(() => ({ body: '' }));
    const { body } = await Promise.race([call(new URL(url), request), patience]);
    return { json: async () => JSON.parse(body) };
  };
  const visitor = createVisitor(link, {
    call: (...args) => callingHub(post, hubUrl, link.id)(...args),
    recall: () => memory,
    remember: (latest) => (memory = latest),
    random: chance.bytes,
  });
  async function visit(work: (visitor: Visitor) => Promise<Seen>, hops = 0): Promise<Seen | GuestProblem> {
    const outcome = await work(visitor).catch((error: unknown) => {
      if (error instanceof GuestProblem) return error;
      throw error;
    });
    if (!(outcome instanceof GuestProblem && outcome.movedTo && hops < 3)) return outcome;
    hubUrl = outcome.movedTo;
    return visit(work, hops + 1);
  }
  return { visit, hubUrl: () => hubUrl };
}

export async function shareLink(world: World, organiser: Person, id: string): Promise<void> {
  const meeting = await organiser.phone.use((agent) => agent.meeting(id));
  const text = meeting?.group?.link?.text;
  for (const name of text ? ['Dina', 'Egor'] : []) {
    world.guests.push({ name, organiser, group: meeting?.title, ...openPage(world, text ?? ''), picks: [] });
  }
}

async function answer({ chance, trace }: World, { name, group, visit, picks }: Guest): Promise<void> {
  const seen = await visit((visitor) => visitor.look());
  const slot = seen instanceof GuestProblem ? undefined : chance.pick(seen.slots);
  if (seen instanceof GuestProblem || !slot) return;
  const isPick = seen.invitation.mode === 'one';
  const marks = isPick
    ? [{ slot, mark: 'yes' as const }]
    : seen.slots.map((one) => ({ slot: one, mark: chance.pick(MARKS)! }));
  trace.note(name, `ANSWERS ${group} ${marks.map((one) => `${hoursOf(one.slot)} ${one.mark}`).join()}`);
  const outcome = await visit((visitor) => visitor.answer({ name, marks }));
  const problem = outcome instanceof GuestProblem && outcome.code;
  trace.note(name, `  ${problem || 'done'}`);
  if (isPick) picks.push({ slot, isBooked: !problem });
  trace.reach(problem ? `a guest meets ${problem}` : isPick ? 'a guest picks' : 'a guest marks');
}

/** Those who hold one link often answer at the same moment. */
export const guestOptions = (world: World): Option[] =>
  optionOn(world.chance.pick(world.guests), 10, (guest) => {
    const racing = world.guests.filter(
      (other) => other === guest || (other.group === guest.group && world.chance.odds(0.6)),
    );
    return world.clock.finish(Promise.all(racing.map((one) => answer(world, one))));
  });

/** Each opens the link once more, which gives back an answer that a hub has lost. */
export async function guestsLookAgain({ guests, clock }: World): Promise<(Seen | GuestProblem)[]> {
  const seen = [];
  for (const { visit } of guests) seen.push(await clock.finish(visit((visitor) => visitor.look())));
  return seen;
}
