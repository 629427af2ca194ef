import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { inDays, iso } from '../../e2e/support/calendars.ts';
import { fileOnDisk } from '../../e2e/support/files.ts';
import { party } from '../../src/trust/testing/parties.ts';
import { commandLinePerson, PARLEY, startHubProcess } from '../../test/support/processes.ts';
import { timed } from '../features/stage.ts';
import { inMs, median, type Row } from '../table.ts';

const [LIMIT, ROUNDS] = [150, 11];

const WEEKLY = `BEGIN:VCALENDAR
BEGIN:VEVENT
UID:weekly
DTSTART;TZID=Europe/Berlin:20260105T100000
DTEND;TZID=Europe/Berlin:20260105T110000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
`;

/** Whole runs on a profile with one link, so each includes its exchanges with the hub. */
async function commandsOn(hubUrl: string): Promise<Record<string, string[]>> {
  const [anna, boris] = await Promise.all([commandLinePerson(hubUrl, 'Anna'), commandLinePerson(hubUrl, 'Boris')]);
  const { link } = await anna.run<{ link: string }>('invite');
  await boris.run('join', link);
  await anna.run('approve', (await anna.run<{ id: string }[]>('pending'))[0]?.id ?? '');
  await boris.run('sync');
  const credential = await fileOnDisk('credential.json', JSON.stringify(party('Chamber').issue(party('Shop'))));
  const week = ['--from', iso(inDays(1, 0)), '--to', iso(inDays(8, 0))];
  const profile = ['--profile', anna.profile];
  return {
    '--help': [],
    ...Object.fromEntries(['people', 'pending', 'meetings', 'log', 'sync'].map((name) => [name, profile])),
    ask: ['lunch with Boris tomorrow', ...profile],
    busy: [await fileOnDisk('weekly.ics', WEEKLY), ...week, '--zone', 'Europe/Berlin'],
    verify: [credential],
  };
}

export async function measure(): Promise<Row[]> {
  const hub = await startHubProcess();
  try {
    const runs = Object.entries(await commandsOn(hub.url)).map(([name, args]) => ({
      name,
      args: [PARLEY, name, ...args],
      times: [] as number[],
    }));
    const bare = { args: ['-e', '0'], times: [] as number[] };
    // In turn, so that a busy moment slows all alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const { args, times } of [bare, ...runs])
        times.push(await timed(() => promisify(execFile)(process.execPath, args)));
    }
    return runs.map(({ name, times }) => {
      const over = median(times) - median(bare.times);
      const beside = `bare node ${inMs(median(bare.times))}`;
      return {
        what: `parley ${name}, over bare node`,
        new: inMs(over),
        beside,
        target: inMs(LIMIT),
        isMet: over <= LIMIT,
      };
    });
  } finally {
    await hub.stop();
  }
}
