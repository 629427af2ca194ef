import { HOUR, MINUTE, SECOND } from '../../src/time/units.ts';
import { forgottenLinks, lostAddresses } from './checks/forgotten.ts';
import { Violation } from './checks/violation.ts';
import { passAsleep } from './mishaps.ts';
import { guestsLookAgain } from './people/guests.ts';
import { passNoticesByHand } from './people/moving.ts';
import type { World } from './world/world.ts';

const WAITS = [0, 16 * MINUTE, 16 * MINUTE, HOUR, HOUR, 3 * HOUR, 8 * HOUR, 24 * HOUR, 24 * HOUR, 24 * HOUR];
const ROUND_FOR_NOTICES = 2;

const rowsOf = <T>({ people }: World, table: string): T[] => people.flatMap(({ phone }) => phone.disk.table<T>(table));

const isQuiet = (world: World): boolean =>
  world.hubs.every(({ disk }) => disk.waiting().length === 0) &&
  ['outbox', 'receipt', 'changed-address', 'secret-join'].every((table) => rowsOf(world, table).length === 0);

/** A restore leaves addresses where nobody will ever answer, so only links that someone still holds open count. */
function isQuietAfterRestores(world: World): boolean {
  const [forgotten, lost] = [forgottenLinks(world), lostAddresses(world)];
  const open = rowsOf<{ id: string; state: string; awaitedAccount?: object }>(world, 'link').filter(
    ({ id, state }) => (state === 'active' || state === 'pending') && !forgotten.has(id),
  );
  return (
    open.every(({ awaitedAccount }) => !awaitedAccount) &&
    rowsOf<{ linkId: string }>(world, 'outbox').every(({ linkId }) => !open.some(({ id }) => id === linkId)) &&
    rowsOf<{ invite: { address: string } }>(world, 'secret-join').every(({ invite }) =>
      lost.includes(invite.address),
    ) &&
    rowsOf(world, 'changed-address').length === 0
  );
}

/** The faults stop and the hubs' clocks are put right; the phones' stay wrong. Nobody decides anything again. */
export async function heal(world: World): Promise<void> {
  const { clock, faults, hubs, people, trace } = world;
  const restores = people.flatMap((person) => person.restores);
  const phones = [
    ...restores.filter(({ stillRuns }) => stillRuns).map(({ oldPhone }) => oldPhone),
    ...people.map(({ phone }) => phone),
  ];
  faults.areOn = false;
  trace.note('', 'THE FAULTS END');
  for (const hub of hubs) hub.clockError = 0;
  for (const phone of phones) phone.setSignal(true);
  await clock.pass(7 * SECOND);
  for (const [round, wait] of WAITS.entries()) {
    await passAsleep(world, wait);
    for (const phone of phones) phone.connect();
    if (round >= ROUND_FOR_NOTICES) await passNoticesByHand(world);
    await clock.pass(5 * SECOND);
    if (world.guests.length > 0) await guestsLookAgain(world).then(() => clock.pass(5 * SECOND));
    if (restores.length > 0 ? round >= ROUND_FOR_NOTICES && isQuietAfterRestores(world) : isQuiet(world)) return;
  }
  throw new Violation('agreement: something still waits after three days with no fault');
}
