import { armor, Decrypter, Encrypter } from 'age-encryption';
import * as z from 'zod/mini';
import { jsonIn } from '../../protocol/device-http.ts';
import { Refusal } from '../refusal.ts';
import { parseBackup, type BackupContents } from './contents.ts';
import { MAX_BACKUP_BYTES, MIN_PASSPHRASE_LENGTH } from './summary.ts';

/** age's own default, which takes 256 MB. */
const WORK_FACTOR = 18;
const HEADER = /^age-encryption\.org\/v1\r?\n-> scrypt /;
const ARMOUR = '-----BEGIN AGE ENCRYPTED FILE-----';

const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const startOf = (bytes: Uint8Array): string => textOf(bytes.subarray(0, 100));

/** Keyboards differ in how they spell "й" or "é", and the passphrase must work on the next one. */
const normalized = (passphrase: string): string => passphrase.normalize();

export async function encryptBackup(
  contents: BackupContents,
  passphrase: string,
  workFactor = WORK_FACTOR,
): Promise<Uint8Array> {
  if (normalized(passphrase).length < MIN_PASSPHRASE_LENGTH) throw new Refusal('passphrase-too-short');
  const encrypter = new Encrypter();
  encrypter.setPassphrase(normalized(passphrase));
  encrypter.setScryptWorkFactor(workFactor);
  const bytes = await encrypter.encrypt(JSON.stringify(contents));
  if (bytes.length > MAX_BACKUP_BYTES) throw new Refusal('backup-too-large');
  return bytes;
}

async function unlock(file: Uint8Array, passphrase: string): Promise<string> {
  const decrypter = new Decrypter();
  for (const spelling of new Set([normalized(passphrase), passphrase])) decrypter.addPassphrase(spelling);
  try {
    const bytes = startOf(file).trimStart().startsWith(ARMOUR) ? armor.decode(textOf(file)) : file;
    if (!HEADER.test(startOf(bytes))) throw new Refusal('not-a-backup');
    return await decrypter.decrypt(bytes, 'text');
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // The library's errors differ only in their words.
    throw new Refusal(String(error).includes('no identity matched') ? 'wrong-passphrase' : 'backup-damaged');
  }
}

export async function decryptBackup(bytes: Uint8Array, passphrase: string): Promise<BackupContents> {
  if (bytes.length > MAX_BACKUP_BYTES) throw new Refusal('backup-too-large');
  return parseBackup(jsonIn(await unlock(bytes, passphrase), z.unknown()));
}
