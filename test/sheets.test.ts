import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../src/time/units.ts';
import { insideHub, linkOf, post, sealed, stateOf } from './support/backstage.ts';
import { agree, friends, hoursOn, importCalendar } from './support/scenes.ts';
import { settle } from './support/world.ts';

async function scene() {
  const linked = await friends();
  const { boris, linkId } = linked;

  async function annasTime() {
    await boris.askForSheets([linkId]);
    await boris.sync();
    return (await boris.findTimes({ people: [linkId], range: hoursOn(1, 0, 24), minutes: 60 })).theirs[0]!;
  }
  const reads = async () =>
    (await linked.anna.log()).filter(({ kind, direction }) => kind === 'tp.availability.answer' && direction === 'out');
  return { ...linked, annasTime, reads };
}

test('with the owner off, the sheet gives merged and rounded times, and her log shows each read', async () => {
  const { anna, annasTime, reads } = await scene();
  const [ten] = hoursOn(1, 10);
  const minutes = (from: number, to: number) => [ten + from * MINUTE, ten + to * MINUTE] as const;
  await importCalendar(anna, [minutes(5, 20), minutes(40, 61)]);
  await anna.sync();
  await anna.close();

  const { busy, certainty } = await annasTime();
  expect(busy).toEqual(expect.arrayContaining([minutes(0, 75), hoursOn(1, 21, 33)]));
  expect(certainty).toBe('fresh');
  await annasTime();
  await anna.sync();
  expect(await reads()).toMatchObject([0, 1].map(() => ({ byAgent: true, person: { name: 'Boris' } })));
});

test('the sheet follows the hours chosen for the link, and confirmed meetings', async () => {
  const { anna, boris, linkId, annasTime } = await scene();
  await anna.changeHabits({ work: { days: [1, 2, 3, 4, 5, 6, 7], from: 600, to: 960 } });
  await anna.setPreferences(linkId, { hours: 'work' });
  const id = await agree(anna, boris, linkId, hoursOn(1, 12));
  expect((await annasTime()).busy).toEqual(expect.arrayContaining([hoursOn(1, 12), hoursOn(1, 16, 34)]));
  await anna.cancelMeeting(id);
  await anna.sync();
  expect((await annasTime()).busy).not.toContainEqual(hoursOn(1, 12));
});

test('times are a guess with no calendar, unverified after 48 hours, and the sheet rolls on', async () => {
  const { anna, boris, annasTime, skip } = await scene();
  expect(await annasTime()).toMatchObject({ asOf: null, certainty: 'guess' });
  await importCalendar(anna, []);
  await skip(3 * DAY);
  expect((await annasTime()).certainty).toBe('unverified');
  expect((await stateOf(boris))[0]?.sheets[0]?.to).toBeGreaterThan(Date.now() + 92 * DAY);
});

test('an older sheet does not replace a newer one', async () => {
  const { hub, anna, boris, linkId, annasTime } = await scene();
  const inside = insideHub(hub);
  const older = await inside.sheetAt((await linkOf(anna, linkId)).address);
  await importCalendar(anna, [hoursOn(1, 12)]);
  await anna.sync();
  await annasTime();
  await inside.letThrough(boris, older!);
  expect((await stateOf(boris))[0]?.sheets[0]?.busy).toContainEqual(hoursOn(1, 12));
});

test('a sheet that was erased by a late narrowing can be fetched again', async () => {
  const { hub, anna, boris, linkId, annasTime } = await scene();
  await annasTime();
  const { mine } = await linkOf(anna, linkId);
  const terms = { kind: 'parley.link.state', linkId, displayName: 'Anna', ...mine } as const;
  await post(hub, await sealed(anna, { ...terms, version: 2, scopes: [] }));
  await post(hub, await sealed(anna, { ...terms, version: 4 }));
  await settle(boris);
  expect((await annasTime()).busy).toContainEqual(hoursOn(1, 21, 33));
});

test('a read shows in the log whatever the query envelope holds', async () => {
  const { hub, anna, boris, linkId, reads } = await scene();
  const disguised = await sealed(boris, { kind: 'parley.receipt', linkId, ids: [] }, { type: 'query' });
  expect(await post(hub, disguised)).toMatchObject({ envelope: { type: 'sheet' } });
  await anna.sync();
  expect(await reads()).toHaveLength(1);
});
