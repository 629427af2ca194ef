import { expect, test } from 'vitest';
import { formatInterval, formatTime } from '../../src/time/rfc3339.ts';
import { guestAt } from '../support/groups.ts';
import { expectFailure, hoursOn, importCalendar, player, type Player } from '../support/scenes.ts';
import { createWorld, link } from '../support/world.ts';

const [FIRST, SECOND] = [hoursOn(1, 17), hoursOn(2, 17)];
const at = ([start]: readonly [number, number]) => ['--at', formatTime(start)];

async function run(person: Player, ...args: string[]) {
  const { exitCode, stdout, stderr } = await person.command(...args);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

const decide = async (person: Player, verb: 'approve' | 'decline') =>
  run(person, verb, (await run(person, 'pending'))[0].id);

async function three() {
  const world = createWorld();
  const hub = await world.hub();
  const [anna, boris, vera] = await Promise.all([
    player(world, hub, 'Anna'),
    player(world, hub, 'Boris'),
    player(world, hub, 'Vera'),
  ]);
  for (const friend of [boris, vera]) await link(anna, friend);
  return { anna, boris, vera };
}

test('find and propose take several people, through a decline and a second round', async () => {
  const { anna, boris, vera } = await three();
  await importCalendar(boris, [hoursOn(1, 9, 17), hoursOn(1, 18, 21), hoursOn(2, 9, 21)]);
  await importCalendar(vera, [hoursOn(2, 9, 17), hoursOn(2, 18, 21)]);
  await Promise.all([boris.sync(), vera.sync()]);
  const find = (day: number) => {
    const [from, to] = formatInterval(hoursOn(day, 0, 24));
    return run(anna, 'find', 'Boris', 'Vera', '--from', from, '--to', to, '--minutes', '60');
  };
  expect((await find(1)).slots).toEqual([formatInterval(FIRST)]);
  expect(await find(2)).toMatchObject({
    slots: [],
    forMost: [{ slot: formatInterval(SECOND), missing: [{ name: 'Boris' }] }],
  });

  expectFailure(
    await anna.command('propose', 'Boris', 'Vera', ...at(FIRST), ...at(SECOND), '--minutes', '60'),
    'group-one-slot',
    'one time',
  );
  const { id } = await run(anna, 'propose', 'Boris', 'Vera', ...at(FIRST), '--minutes', '60');
  expect(await run(boris, 'pending')).toMatchObject([{ kind: 'tp.meeting.propose', group: true }]);
  await decide(boris, 'approve');
  const [waiting] = await run(boris, 'meetings');
  expect(waiting).toMatchObject({ status: 'waiting', with: [{ name: 'Anna' }] });
  expectFailure(await boris.command('move', waiting.id, ...at(SECOND)), 'organiser-only', 'organiser');
  expect(await run(anna, 'nudge', id)).toMatchObject({ reminded: [{ name: 'Vera' }] });
  await run(anna, 'deadline', id, ...at(hoursOn(1, 9)));
  expect(await run(vera, 'pending')).toMatchObject([{ answerBy: formatTime(hoursOn(1, 9)[0]) }]);
  await decide(vera, 'decline');
  expect(await run(anna, 'answers', id)).toMatchObject({
    status: 'declined',
    members: [{ answer: 'yes' }, { answer: 'no' }],
  });

  await run(anna, 'move', id, ...at(SECOND), '--with', 'Vera', '--optional', 'Boris');
  await decide(vera, 'approve');
  for (const person of [anna, vera])
    expect(await run(person, 'meetings')).toMatchObject([{ status: 'confirmed', slot: formatInterval(SECOND) }]);
  await run(anna, 'cancel', id);
  for (const person of [boris, vera]) expect(await run(person, 'meetings')).toMatchObject([{ status: 'cancelled' }]);
});

test('a guest link is made, answered, picked from and withdrawn', async () => {
  const { anna, boris } = await three();
  const made = await run(
    anna,
    'guest-link',
    'new',
    'Boris',
    ...at(FIRST),
    ...at(SECOND),
    '--minutes',
    '60',
    '--show-answers',
  );
  const dina = guestAt(made.link, 'Dina');
  await dina.mark([FIRST, 'no'], [SECOND, 'maybe']);
  expect((await run(anna, 'answers', made.id)).link).toMatchObject({
    mode: 'several',
    guests: [{ name: 'Dina', marks: ['no', 'maybe'] }],
  });
  expect((await guestAt(made.link, 'Egor').look()).invitation.answers).toMatchObject([{ name: 'Dina' }]);
  expectFailure(await anna.command('pick', made.id, ...at(hoursOn(3, 9))), 'not-offered', 'not one of the times');
  await run(anna, 'pick', made.id, ...at(SECOND));
  await decide(boris, 'approve');
  await run(anna, 'sync');
  expect((await dina.look()).stands?.slot).toEqual(SECOND);
  await run(anna, 'guest-link', 'withdraw', made.id);
  await expect(dina.look()).rejects.toMatchObject({ code: 'guest-link-withdrawn' });
});
