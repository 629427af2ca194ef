import { randomBytes, randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Json } from '../../protocol/data-integrity.ts';
import { signingKeyFrom, type KeyPair } from '../../protocol/keys.ts';
import { statusPath } from '../../protocol/public/directory-api.ts';
import { LIST_BITS } from '../../trust/status-list.ts';
import { CommandFailure } from '../failure.ts';
import { pretty } from '../save-file.ts';
import { readDocument } from './files.ts';

// Each credential and each revocation is a file that is written once, so two commands at a time need no lock.

interface Settings {
  name: string;
  key: KeyPair;
  statusUrl: string;
  /** Whether `statusUrl` is at a hub, which takes the list by `PUT`. */
  isOnHub: boolean;
}

const SETTINGS = 'issuer.json';
const ONCE = { flag: 'wx', mode: 0o600, flush: true };

export async function createIssuer(folder: string, name: string, place: { hub?: string; statusUrl?: string }) {
  if (existsSync(join(folder, SETTINGS))) throw new CommandFailure('exists', `${folder} already holds an issuer.`);
  const key = signingKeyFrom(randomBytes(32));
  const settings: Settings = {
    name,
    key,
    statusUrl: place.statusUrl ?? place.hub + statusPath(key.did),
    isOnHub: !place.statusUrl,
  };
  for (const part of ['issued', 'revoked']) await mkdir(join(folder, part), { recursive: true, mode: 0o700 });
  await writeFile(join(folder, SETTINGS), pretty(settings), ONCE);
  await writeFile(join(folder, 'anchors.json'), pretty({ anchors: [{ name, key: key.did }] }));
}

export type Issuer = Awaited<ReturnType<typeof openIssuer>>;

export async function openIssuer(folder: string) {
  if (!existsSync(join(folder, SETTINGS))) {
    throw new CommandFailure('no-issuer', `${folder} holds no issuer. Make one with "parley issuer create".`);
  }
  const pathOf = (part: string, index: number) => join(folder, part, `${index}.json`);
  const numbersIn = async (part: string) =>
    (await readdir(join(folder, part))).filter((name) => /^\d+\.json$/.test(name)).map((name) => parseInt(name));

  return {
    ...(JSON.parse(await readFile(join(folder, SETTINGS), 'utf8')) as Settings),
    folder,
    issued: () => numbersIn('issued'),
    revoked: () => numbersIn('revoked'),
    read: (index: number) => readDocument(pathOf('issued', index)),
    revoke: (index: number, at: string) => writeFile(pathOf('revoked', index), pretty({ at }), { flush: true }),

    /** Places are random, so that a credential does not tell how many came before it. */
    async record(make: (index: number) => Json): Promise<{ index: number; credential: Json }> {
      const taken = new Set(await numbersIn('issued'));
      if (taken.size >= LIST_BITS)
        throw new CommandFailure('list-full', 'The status list is full. Make another issuer.');
      let index = randomInt(LIST_BITS);
      while (taken.has(index)) index = (index + 1) % LIST_BITS;
      const credential = make(index);
      await writeFile(pathOf('issued', index), pretty(credential), ONCE);
      return { index, credential };
    },
  };
}
