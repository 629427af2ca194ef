import { CHUNK_BYTES } from '../../protocol/chunks.ts';
import type { Bytes } from '../../protocol/device-http.ts';

function readerOf(stream: ReadableStream<Bytes>) {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    return stream.getReader();
  }
}

/**
 * Each piece is good only until the next is asked for, because they share one buffer: at a disk's speed, fresh ones
 * pile up faster than they are collected. Where a file's stream cannot fill a given buffer, as in Safari, they are fresh.
 */
export async function* piecesOf(file: File): AsyncGenerator<Bytes> {
  const reader = readerOf(file.stream());
  try {
    for (let buffer = new ArrayBuffer(CHUNK_BYTES); ;) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      yield value;
      buffer = value.buffer;
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
