import { DAY, HOUR, MINUTE, SECOND } from '../../src/time/units.ts';
import { START } from './world/clock.ts';
import type { Person, World } from './world/world.ts';

/** Every app is closed meanwhile, since a connected one pings twice a minute. */
export async function passAsleep({ people, clock }: World, time: number): Promise<void> {
  for (const { phone, restores } of people) {
    phone.kill();
    for (const { oldPhone } of restores) oldPhone.kill();
  }
  await clock.pass(time);
}

type Mishap = (world: World, person: Person) => unknown;

function eitherWay(world: World, size: number): number {
  const error = Math.round(size * (2 * world.chance.fraction() - 1));
  // An app corrects its clock by the last error that it saw, so errors can add up.
  world.worstClockError += Math.abs(error) + 5 * SECOND;
  return error;
}

/** What befalls a person or their hub between two taps, with its weight. */
export const MISHAPS: Record<string, [number, Mishap]> = {
  'app is killed': [3, (_, { phone }) => phone.kill()],
  'signal is lost': [
    3,
    ({ chance, clock }, { phone }) => {
      phone.setSignal(false);
      clock.after(chance.between(500, 20_000), () => phone.setSignal(true));
    },
  ],
  'phone clock is wrong': [
    3,
    (world, { phone }) => (phone.clockError = eitherWay(world, world.chance.oneOf(20 * SECOND, HOUR, DAY))),
  ],
  'hub clock is wrong': [
    1.5,
    (world, { hub }) => (hub.clockError = eitherWay(world, world.chance.oneOf(MINUTE, HOUR))),
  ],
  'hub is killed': [2, (_, { hub }) => hub.kill()],
  // By choice one that holds messages.
  'hub loses its disk': [
    2,
    (world, { hub }) => (world.hubs.find(({ disk }) => disk.waiting().length > 0) ?? hub).loseDisk(),
  ],
  'minutes pass': [1, (world) => passAsleep(world, world.chance.between(11, 20) * MINUTE)],
  'a day passes': [
    0.7,
    (world) => world.clock.now() < START + HOUR && passAsleep(world, world.chance.between(19, 25) * HOUR),
  ],
};
