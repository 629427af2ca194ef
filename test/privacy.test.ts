import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { base32nopad } from '@scure/base';
import { expect, onTestFinished, test } from 'vitest';
import { requireInviteLink } from '../src/agent/links/offers.ts';
import { formatTime } from '../src/time/rfc3339.ts';
import { commandLinePerson, freePort, startHubProcess } from './support/processes.ts';
import { recordingProxy } from './support/recording-proxy.ts';
import { calendarFile, hoursOn } from './support/scenes.ts';
import { foundIn, spellingsOf } from './support/search.ts';

const WORDS = {
  anna: 'Анна Ветрова',
  boris: 'Boris Quillfeather',
  purpose: 'Planning the regatta',
  place: 'Кафе «Маяк»',
  title: 'Surprise party',
  note: 'The ferry is late',
  event: 'Cardiologist visit',
};

function contentsOf(folder: string): Buffer {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return Buffer.concat(paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path)));
}

test('the search finds a planted value in each form and alignment', () => {
  // The last value's base64 differs between the two alphabets.
  for (const value of [...Object.values(WORDS), ...spellingsOf(hoursOn(1, 10)[0]), '???>>>???>>>']) {
    for (const before of ['', 'x', 'xy']) {
      const bytes = Buffer.concat([Buffer.from(before), Buffer.from(value), Buffer.from('tail')]);
      const encoded = (['hex', 'base64', 'base64url'] as const).map((encoding) => bytes.toString(encoding));
      for (const haystack of [bytes, bytes.toString('hex').toUpperCase(), ...encoded]) {
        expect(foundIn(Buffer.from(haystack), [value, 'never planted'])).toEqual([value]);
      }
    }
  }
});

test('no name, place, title, secret or busy time is in the folders, logs or traffic of two hubs', async () => {
  const ports = await Promise.all([freePort(), freePort()]);
  // Each hub's public address is its proxy, so its device and the other hub both pass through that.
  const proxies = await Promise.all([recordingProxy(ports[0]), recordingProxy(ports[1])]);
  const allowed = proxies.flatMap(({ host }) => ['--allow-host', host]);
  const hubs = await Promise.all(
    proxies.map(({ url }, index) => startHubProcess({ port: ports[index], args: ['--url', url, ...allowed] })),
  );
  onTestFinished(async () => {
    await Promise.all(hubs.map((hub) => hub.stop()));
  });
  const snapshots: Buffer[] = [];
  const snapshot = () => snapshots.push(...hubs.map(({ data }) => contentsOf(data)));
  const [anna, boris] = await Promise.all([
    commandLinePerson(proxies[0].url, WORDS.anna, '--zone', 'UTC'),
    commandLinePerson(proxies[1].url, WORDS.boris, '--zone', 'UTC'),
  ]);
  async function approve(person: typeof anna): Promise<void> {
    snapshot();
    const [decision] = await person.run<{ id: string }[]>('pending');
    await person.run('approve', decision!.id);
    snapshot();
  }

  const [hers, his, first, moved] = [hoursOn(4, 10), hoursOn(4, 12.25), hoursOn(4, 15), hoursOn(5, 17)];
  const invite = await anna.run<{ id: string; link: string }>('invite');
  await boris.run('join', invite.link, '--purpose', WORDS.purpose);
  await approve(anna);
  await anna.run('calendar', 'add', calendarFile([hers], WORDS.event));
  await boris.run('calendar', 'add', calendarFile([his], WORDS.event));
  const range = ['--from', formatTime(hers[0]), '--to', formatTime(his[1])];
  expect(await anna.run('find', 'Boris', ...range, '--minutes', '60')).toMatchObject({ slots: [expect.anything()] });
  const details = ['--minutes', '60', '--place', WORDS.place, '--title', WORDS.title];
  const { id } = await anna.run<{ id: string }>('propose', 'Boris', '--at', formatTime(first[0]), ...details);
  await approve(boris);
  await boris.run('move', id, '--at', formatTime(moved[0]), '--note', WORDS.note);
  await approve(anna);
  await boris.run('revoke', 'Анна');
  snapshot();
  expect(await anna.run('meetings')).toMatchObject([{ status: 'cancelled', slot: moved.map(formatTime) }]);
  await Promise.all(hubs.map((hub) => hub.stop()));
  snapshot();

  const { secret } = requireInviteLink(invite.link);
  const secrets = [
    ...Object.values(WORDS),
    'Ветрова',
    'Quillfeather',
    secret,
    Buffer.from(base32nopad.decode(secret.toUpperCase())),
    ...[hers, his, first, moved].flat().flatMap(spellingsOf),
  ];
  const folders = Buffer.concat(snapshots);
  const logs = Buffer.from(hubs.map((hub) => hub.output()).join('\n'));
  const traffic = proxies.map((proxy) => proxy.traffic());
  for (const haystack of [folders, logs, ...traffic]) expect(foundIn(haystack, secrets)).toEqual([]);

  // What a hub does see is found, so the right bytes were searched. Only a masked frame says "publish".
  expect(foundIn(folders, [invite.id, 'encrypted_body'])).toHaveLength(2);
  expect(foundIn(logs, [proxies[0].url])).toHaveLength(1);
  for (const leg of traffic) expect(foundIn(leg, ['"op":"publish"', '"challenge"', 'SendMessage'])).toHaveLength(3);
  expect(foundIn(contentsOf(boris.profile), [WORDS.anna, WORDS.place, String(his[0])])).toHaveLength(3);
});
