import type { Tap } from '../people/diary.ts';
import type { Phone } from '../world/phone.ts';
import type { World } from '../world/world.ts';

// What a restore is allowed to lose: whatever the old phone did or began after the backup.

export const followsBackup = ({ person, began, ended }: Tap): boolean =>
  person.restores.some(({ from, order }) => from < ended && began < order);

const addressesOn = ({ disk }: Phone) => disk.table<{ address: string }>('secret-keys').map(({ address }) => address);

/** Those of invites, and of links that were not yet active, at the time of a restored backup or later. */
export function lostAddresses({ people }: World): string[] {
  return people.flatMap(({ phone, restores }) => {
    const kept = addressesOn(phone);
    return restores.flatMap(({ oldPhone }) => addressesOn(oldPhone)).filter((address) => !kept.includes(address));
  });
}

/** The links of which one side no longer has the keys. */
export function forgottenLinks(world: World): Set<string | undefined> {
  const lost = lostAddresses(world);
  const phones = world.people.flatMap(({ phone, restores }) => [phone, ...restores.map(({ oldPhone }) => oldPhone)]);
  const links = phones.flatMap(({ disk }) =>
    disk.table<{ id: string; address: string; peer: { url: string } }>('link'),
  );
  const isLost = ({ address, peer }: (typeof links)[number]) =>
    lost.some((one) => one === address || peer.url.includes(one));
  return new Set(links.filter(isLost).map(({ id }) => id));
}
