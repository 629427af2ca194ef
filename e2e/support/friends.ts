import { expect, type Page } from '@playwright/test';
import { createAgent, type Agent } from '../../src/agent/agent.ts';
import { actionFor } from '../../src/agent/decisions.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import { scratchFolder } from '../../test/support/processes.ts';
import { ZONE } from './calendars.ts';
import { button, link } from './steps.ts';

export async function approveAll(agent: Agent): Promise<void> {
  for (const action of (await agent.pending()).map((decision) => actionFor(decision)))
    await agent.perform(action, await agent.approve(action));
  await agent.sync();
}

/** Links the page with a new agent in this process, which is quicker than a command. It lives until `work` ends. */
export async function linkWithFriend(
  page: Page,
  name: string,
  work?: (friend: Agent, pagesId: string) => Promise<unknown>,
): Promise<void> {
  const ports = openDiskPorts(scratchFolder());
  const friend = createAgent(ports);
  try {
    await friend.createIdentity({ name, zone: ZONE, hubUrl: new URL(page.url()).origin });
    const invite = await friend.createInvite();
    await friend.sync();
    await page.evaluate((address) => history.pushState(null, '', address), invite.link);
    await button(page, 'Ask to link').click();
    await expect.poll(() => friend.sync().then(friend.pending)).toHaveLength(1);
    await approveAll(friend);
    await link(page, 'Find a time').waitFor();
    await work?.(friend, (await friend.people())[0]?.id ?? '');
    await friend.sync();
  } finally {
    await friend.close();
    ports.close();
  }
}
