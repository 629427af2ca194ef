import { CHUNK_BYTES, chunkCipher, chunkCount, chunkLength } from '../../protocol/chunks.ts';
import type { Bytes } from '../../protocol/device-http.ts';
import { pipeline } from '../bulk/pipeline.ts';
import { Refusal } from '../refusal.ts';
import { newHasher, type Job } from './job.ts';

type Hasher = Awaited<ReturnType<typeof newHasher>>;

/** Hashes the whole chunks that an earlier try left, and resolves to their number. */
async function hashKeptChunks({ file, blobs, signal }: Job, hasher: Hasher): Promise<number> {
  const reader = await blobs.openReader(file.id);
  const kept = Math.floor(Math.min(reader?.size ?? 0, file.size) / CHUNK_BYTES);
  try {
    for (let index = 0; reader && index < kept; index++) {
      signal.throwIfAborted();
      hasher.update(await reader.read(index * CHUNK_BYTES, CHUNK_BYTES));
    }
    return kept;
  } finally {
    await reader?.close();
  }
}

async function fetchFrom(first: number, job: Job, hasher: Hasher): Promise<void> {
  const { file, key, blobs, hubCopy, patiently, onProgress } = job;
  const count = chunkCount(file.size);
  const cipher = await chunkCipher(key, count);

  async function fetchChunk(index: number): Promise<Bytes> {
    const plain = await cipher.open(index, await patiently(() => hubCopy.get(index)));
    if (plain?.length !== chunkLength(file.size, index)) throw new Refusal('file-damaged');
    return plain;
  }

  const writer = await blobs.openWriter(file.id, first * CHUNK_BYTES);
  try {
    await pipeline([first, count], fetchChunk, async (plain, index) => {
      const done = index * CHUNK_BYTES + plain.length;
      hasher.update(plain);
      await writer.append(plain);
      onProgress(done);
    });
  } finally {
    await writer.close();
  }
}

/** Resolves once the blob is whole, durable and of the offered hash. */
export async function download(job: Job): Promise<void> {
  const hasher = await newHasher();
  const kept = await hashKeptChunks(job, hasher);
  await fetchFrom(kept, job, hasher);
  if (hasher.digest() === job.file.sha256) return;
  if (kept === 0) throw new Refusal('file-wrong-hash');
  // A power cut can leave rubbish in what was kept, and that is not the sender's fault.
  await job.blobs.remove(job.file.id);
  return download(job);
}
