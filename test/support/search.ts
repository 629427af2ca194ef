/** The base64 characters that spell `bytes` whatever comes before and after, for each of the three alignments. */
function base64Cores(bytes: Buffer, encoding: 'base64' | 'base64url'): string[] {
  return [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString(encoding)
      .slice(Math.ceil((shift * 8) / 6), Math.floor(((shift + bytes.length) * 8) / 6)),
  );
}

function formsOf(value: string | Buffer): (string | Buffer)[] {
  const bytes = Buffer.from(value);
  const hex = bytes.toString('hex');
  return [bytes, hex, hex.toUpperCase(), ...base64Cores(bytes, 'base64'), ...base64Cores(bytes, 'base64url')];
}

/** The values that occur in `haystack`: raw, in hex, or in either base64 alphabet. */
export const foundIn = (haystack: Buffer, values: (string | Buffer)[]): (string | Buffer)[] =>
  values.filter((value) => formsOf(value).some((form) => haystack.includes(form)));

/** A time as RFC 3339 and iCalendar spell it, and as seconds and milliseconds since 1970, in digits and in binary. */
export function spellingsOf(time: number): (string | Buffer)[] {
  const text = new Date(time).toISOString().slice(0, 16);
  const binary = Buffer.alloc(6);
  binary.writeUIntBE(time, 0, 6);
  return [text, text.replace(/[-:]/g, ''), String(time / 1000), String(time), binary];
}
