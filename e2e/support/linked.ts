import { commandLinePerson, type HubProcess } from '../../test/support/processes.ts';
import { ZONE } from './calendars.ts';
import type { Phone } from './phone.ts';
import { linkWithCommandLine, start } from './steps.ts';

/** Makes the phone Boris's, links it with Anna on the command line, and leaves it on her page. */
export async function borisWithAnna({ page }: Phone, annasHub: HubProcess) {
  const [anna] = await Promise.all([commandLinePerson(annasHub.url, 'Anna', '--zone', ZONE), start(page, 'Boris')]);
  await linkWithCommandLine(page, anna);
  return anna;
}
