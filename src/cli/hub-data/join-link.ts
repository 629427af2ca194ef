import type { Hub } from '../../hub/hub.ts';
import { update, type Records } from '../../hub/storage/storage.ts';
import type { Settings } from '../hub-config/schema.ts';
import type { Report } from '../output.ts';
import { qrLines } from '../qr.ts';

const KEY = 'join-link';

export function joinLinkOf({ url, joinCode }: Hub, { openRegistration }: Settings): string {
  return openRegistration ? `${url}/` : `${url}/#join=${joinCode}`;
}

/** Kept as the hub last started, because a later command may not be given the same flags and variables. */
export const keepJoinLink = (records: Records, link: string) =>
  update<string>(records, KEY, (kept) => (kept === link ? undefined : { value: link }));

export const keptJoinLink = async (records: Records) => (await records.get<string>(KEY))?.value;

export const showJoinLink = async (link: string): Promise<Omit<Report, 'json'>> => ({
  picture: await qrLines(link),
  lines: [`The first people scan this with the phone's camera, or open ${link}`, 'The rest join by invite.'],
});
