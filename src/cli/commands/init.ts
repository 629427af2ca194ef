import { EVERY_DAY } from '../../calendar/hours.ts';
import type { Report } from '../output.ts';
import { startProfile, type ProfileOptions } from '../profile/session.ts';

interface InitOptions extends ProfileOptions {
  hub: string;
  name: string;
  zone?: string;
  hours?: { from: number; to: number };
  joinCode?: string;
}

export async function init({ profile, hub, name, hours, joinCode, ...options }: InitOptions): Promise<Report> {
  const zone = options.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  await startProfile(profile, hub, async (agent) => {
    await agent.createIdentity({ name, zone, hubUrl: hub }, joinCode);
    if (hours) await agent.changeHabits({ personal: { days: EVERY_DAY, ...hours } });
  });
  return {
    json: { name, zone, hub },
    lines: [`${name} is ready, in ${zone}. Next: "parley invite" or "parley join LINK".`],
  };
}
