import { short } from '../world/trace.ts';
import type { Evidence } from './evidence.ts';
import { expect } from './violation.ts';

/** Nothing but the tombstone leaves the phone after the tap, or the hub once it has the tombstone. */
export function checkSilence({ world, sent, taps }: Evidence): void {
  const { wire } = world;
  const revocations = taps.filter(({ act, outcome }) => act === 'revoke' && outcome === 'done');
  const linkOfKey = new Map(sent.flatMap(({ envelope, said }) => (said.linkId ? [[envelope.from, said.linkId]] : [])));
  const phoneOf = new Map(sent.flatMap(({ envelope, phone }) => (phone ? [[envelope.id, phone]] : [])));
  for (const { envelope, said, phone, order } of sent) {
    if (said.kind === 'tp.link.revoke') continue;
    const revokedAt = phone
      ? revocations.find((tap) => tap.phone === phone && tap.link === linkOfKey.get(envelope.from))?.ended
      : wire.closedAtHub.get(`${phoneOf.get(envelope.id)} ${envelope.from}`);
    const explain = () => `${phone ?? 'a hub'} sent ${wire.describe(envelope)} after the revocation`;
    expect(order < (revokedAt ?? Infinity), 'revocation', explain);
  }
}

/** Nothing but the tombstone remains: no meeting, no queued message, and no busy times on a phone or a hub. */
export function checkRemains({ sides }: Evidence): void {
  for (const { person, links, meetings, decisions } of sides) {
    const { phone, hub } = person;
    for (const { id } of links.filter(({ state }) => state === 'revoked')) {
      const { address } = phone.disk.table<{ id: string; address: string }>('link').find((link) => link.id === id)!;
      const onPhone = (table: string) =>
        phone.disk
          .table<{ linkId: string; type?: string }>(table)
          .some((row) => row.linkId === id && row.type !== 'tombstone');
      const remains = {
        'a meeting': meetings.some(({ with: [guest], isLive, group }) =>
          group
            ? isLive && group.members.some((one) => one.id === id && one.answer !== 'left')
            : guest?.id === id && isLive,
        ),
        'a question': decisions.some(({ from }) => from.id === id),
        'a queued message': onPhone('outbox'),
        'their busy times': onPhone('peer-sheet'),
        'a sheet at the hub': hub.disk.peek<{ sheet?: unknown }>(`sheet.${address}`)?.sheet,
        'an address with no tombstone': !hub.disk.peek<{ tombstone?: unknown }>(`address.${address}`)?.tombstone,
      };
      for (const [what, isThere] of Object.entries(remains)) {
        expect(!isThere, 'revocation', () => `${person.name} still has ${what} on link ${short(id)}`);
      }
    }
  }
}
