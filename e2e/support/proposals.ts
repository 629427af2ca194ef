import type { Locator, Page } from '@playwright/test';
import type { CommandLinePerson } from '../../test/support/processes.ts';
import { inDays, iso } from './calendars.ts';

export const proposeToBoris = (anna: CommandLinePerson, hour: number): Promise<unknown> =>
  anna.run('propose', 'Boris', '--at', iso(inDays(1, hour)), '--minutes', '30');

export const proposalAt = (page: Page, hour: number): Locator =>
  page.getByRole('article', { name: 'Anna proposes' }).filter({ hasText: `${hour}:00` });

/** Every answer to a proposal that has reached her, the refused ones too. */
export async function answersTo(anna: CommandLinePerson): Promise<string[]> {
  const log = await anna.run<{ kind: string; status?: string; refused?: string }[]>('log');
  return log.filter(({ kind }) => kind === 'tp.meeting.confirm').map(({ status, refused }) => refused ?? status ?? '');
}
