/** The most that a contract, credential or card may take up as a file. */
export const MAX_SIGNED_FILE_BYTES = 1024 ** 2;

type Parsed = { json: unknown } | { fault: 'not-utf-8' } | { fault: 'not-json'; detail: string };

/** Strictly JSON, since a looser reader could change what was signed. */
export function parseSignedFile(bytes: Uint8Array): Parsed {
  try {
    return { json: JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) };
  } catch (error) {
    // UTF-16 with no byte-order mark passes for UTF-8 that is full of zeros.
    const isSyntax = error instanceof SyntaxError && !bytes.includes(0);
    return isSyntax ? { fault: 'not-json', detail: error.message } : { fault: 'not-utf-8' };
  }
}
