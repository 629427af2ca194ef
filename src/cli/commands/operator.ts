import type { Report } from '../output.ts';
import { spellCard } from '../peer-wording.ts';
import { inSession, type ProfileOptions } from '../profile/session.ts';

export const operator = (options: ProfileOptions): Promise<Report> =>
  inSession(options, async ({ agent }) => {
    const card = await agent.operator();
    return { json: card, lines: spellCard(card) };
  });
