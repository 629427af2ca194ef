import { withDatabase } from './database.ts';
import { StorageFailure } from './storage-failure.ts';

// Key bytes are encrypted under an AES key, because WebKit saves an X25519 `CryptoKey` and then reads it back as null.

export interface Wrapped {
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: ArrayBuffer;
}

const KEY_NAME = 'wrapping-key';

const readKey = () => withDatabase((db) => db.get('device', KEY_NAME));

async function makeKey(): Promise<CryptoKey> {
  // Records with no key are an identity that cannot be read now, and a new key would lose it for good.
  const isFirstStart = !(await readKey()) && (await withDatabase((db) => db.count('entries'))) === 0;
  if (isFirstStart) {
    const fresh = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
    await withDatabase((db) => db.put('device', fresh, KEY_NAME));
  }
  // Read back even when new, so that a browser that cannot keep it fails before anything depends on it.
  const key = await readKey();
  if (key instanceof CryptoKey) return key;
  throw new StorageFailure(isFirstStart ? 'storage-unavailable' : 'keys-unreadable');
}

let loading: Promise<CryptoKey> | undefined;

export function wrappingKey(): Promise<CryptoKey> {
  loading ??= readKey().then((key) =>
    key instanceof CryptoKey ? key : navigator.locks.request('parley-key', makeKey),
  );
  loading.catch(() => (loading = undefined));
  return loading;
}

export async function wrap(value: unknown): Promise<Wrapped> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const plaintext = new TextEncoder().encode(JSON.stringify(value));
  return { iv, ciphertext: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await wrappingKey(), plaintext) };
}

export async function unwrap({ iv, ciphertext }: Wrapped): Promise<unknown> {
  const key = await wrappingKey();
  try {
    return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, key, ciphertext)));
  } catch (error) {
    throw new StorageFailure('keys-unreadable', error);
  }
}
