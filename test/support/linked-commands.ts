import { onTestFinished } from 'vitest';
import { commandLinePerson, type CommandLinePerson, type HubProcess } from './processes.ts';

export function stoppedAfterTest(hub: HubProcess): HubProcess {
  onTestFinished(() => hub.stop());
  return hub;
}

export async function firstPending(person: CommandLinePerson): Promise<string> {
  const [decision] = await person.run<{ id: string }[]>('pending');
  if (!decision) throw new Error('nothing waits for a decision');
  return decision.id;
}

/** Anna and Boris, linked through the built command. */
export async function linkedCommands(annasHub: { url: string }, borissHub = annasHub) {
  const [anna, boris] = await Promise.all([
    commandLinePerson(annasHub.url, 'Anna', '--zone', 'Europe/Moscow'),
    commandLinePerson(borissHub.url, 'Boris', '--zone', 'Europe/Moscow'),
  ]);
  await boris.run('join', (await anna.run<{ link: string }>('invite')).link);
  await anna.run('approve', await firstPending(anna));
  return { anna, boris };
}
