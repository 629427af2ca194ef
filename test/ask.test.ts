import { expect, test } from 'vitest';
import { usingAgent } from '../src/cli/profile/session.ts';
import { linkedCommands, stoppedAfterTest } from './support/linked-commands.ts';
import { startHubProcess } from './support/processes.ts';

test('ask knows current people by name and nickname, and sends nothing', async () => {
  const { anna } = await linkedCommands(stoppedAfterTest(await startHubProcess()));
  const ask = (text: string) => anna.run('ask', text, '--now', '2027-03-03T12:00:00+03:00');
  const asAnna = <T>(work: Parameters<typeof usingAgent<T>>[1]) => usingAgent(anna.profile, work);
  const id = await asAnna(async (agent) => (await agent.people())[0]?.id ?? '');
  await asAnna((agent) => agent.setPreferences(id, { nickname: 'Skipper' }));
  const log = await asAnna((agent) => agent.log());

  expect(await ask('Найди час с Борисом на следующей неделе, лучше днём')).toMatchObject({
    action: 'find',
    people: [{ id, name: 'Skipper' }],
    minutes: 60,
    from: '2027-03-07T21:00:00Z',
    to: '2027-03-14T21:00:00Z',
    timeOfDay: 'afternoon',
    unparsed: [],
  });
  expect(await ask('meet Skipper tomorrow at 15:00')).toEqual({
    action: 'propose',
    people: [{ id, name: 'Skipper' }],
    at: '2027-03-04T12:00:00Z',
    unparsed: [],
  });
  expect(await asAnna((agent) => agent.log())).toHaveLength(log.length);

  await anna.run('revoke', id);
  const { stdout } = await anna.attempt('ask', 'Find an hour with Boris');
  expect(stdout).toMatch(/minutes: 60\n.*not understood: .*Boris/s);
});
