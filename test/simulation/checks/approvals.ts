import { DAY } from '../../../src/time/units.ts';
import type { Tap } from '../people/diary.ts';
import type { Said } from '../world/wire.ts';
import type { Evidence } from './evidence.ts';
import { expect } from './violation.ts';

export const confirms = ({ act, meeting, version, slots }: Tap, said: Said): boolean =>
  act === 'confirm' &&
  said.status === 'accepted' &&
  meeting === said.meetingId &&
  version === said.version &&
  slots?.[0]?.join() === said.slot?.map(Date.parse).join();

/** Every level-3 message on the wire follows its sender's tap on exactly that. */
export function checkApprovals({ world, sent, taps }: Evidence): void {
  const slack = 2 * world.worstClockError;
  for (const { said, person, order, envelope } of sent) {
    if (!person) continue;
    const earlier = taps.filter((tap) => tap.link === said.linkId && tap.began < order);
    const own = earlier.filter((tap) => tap.person === person);
    const require = (isApproved: boolean) =>
      expect(isApproved, 'approval', () => `${person.name} never approved ${world.wire.describe(envelope)}`);
    const coversTerm = ({ days, clockRead = [] }: Tap): boolean =>
      !!days && Date.parse(said.expires ?? '') <= Math.max(...clockRead) + days * DAY + slack + 1000;

    if (said.kind === 'tp.link.accept') {
      const coversScopes = ({ scopes }: Tap) => said.scopes?.every((scope) => scopes?.includes(scope));
      require(own.some((tap) => tap.act === 'accept' && coversScopes(tap) && coversTerm(tap)));
    } else if (said.kind === 'parley.link.state') {
      require(earlier.some((tap) => (tap.act === 'accept' || tap.person === person) && coversTerm(tap)));
    } else if (said.kind === 'tp.meeting.confirm' && said.status === 'accepted') {
      require(said.confirmedByHuman === true && own.some((tap) => confirms(tap, said)));
    }
  }
}
