// Stands in for @scure/base, with the same spellings.

import { base58 as slowBase58 } from '@scure/base';

export { base32nopad } from '@scure/base';

export const base64url = {
  encode: (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64url'),
  decode: (text: string) => Buffer.from(text, 'base64url'),
};

function remembering<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size > 500) known.clear();
    const value = known.get(text) ?? work(text);
    known.set(text, value);
    return value;
  };
}

const encodeHex = remembering((hex) => slowBase58.encode(Buffer.from(hex, 'hex')));

export const base58 = {
  encode: (bytes: Uint8Array) => encodeHex(Buffer.from(bytes).toString('hex')),
  decode: remembering((text) => slowBase58.decode(text)),
};
