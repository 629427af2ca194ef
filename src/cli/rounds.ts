import type { Agent } from '../agent/agent.ts';
import type { GroupDraft, Member } from '../agent/groups/planning.ts';
import type { MeetingView } from '../agent/meetings/views.ts';
import { Refusal } from '../agent/refusal.ts';
import type { Interval } from '../time/intervals.ts';
import { findPerson } from './people.ts';
import type { ProfileOptions } from './profile/session.ts';

export interface RoundOptions extends ProfileOptions {
  /** A guest link takes several. */
  at: [number, ...number[]];
  optional?: string[];
  deadline?: number;
  title?: string;
  place?: string;
  note?: string;
  despiteConflict?: boolean;
}

export function slotsFrom([first, ...rest]: RoundOptions['at'], length: number): GroupDraft['slots'] {
  return [[first, first + length], ...rest.map((start): Interval => [start, start + length])];
}

/** Someone named both ways is optional. */
export async function membersNamed(agent: Agent, names: string[], optionalNames: string[] = []): Promise<Member[]> {
  const idsOf = (some: string[]) => Promise.all(some.map(async (name) => (await findPerson(agent, name)).id));
  const [named, optional] = await Promise.all([idsOf(names), idsOf(optionalNames)]);
  return [...new Set([...named, ...optional])].map((id) => ({ id, optional: optional.includes(id) }));
}

export async function requireMeeting(agent: Agent, id: string): Promise<MeetingView> {
  const meeting = await agent.meeting(id);
  if (!meeting) throw new Refusal('meeting-unknown');
  return meeting;
}

export async function requireGroup(agent: Agent, id: string) {
  const { group, ...meeting } = await requireMeeting(agent, id);
  if (!group) throw new Refusal('not-a-group');
  return { ...meeting, group };
}
