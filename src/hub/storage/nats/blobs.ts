import { deadline } from '@nats-io/transport-node';
import { HOUR, SECOND } from '../../../time/units.ts';
import { LONGEST_BLOB_LIFE, type BlobRef, type Blobs } from '../storage.ts';
import { placeIn, type Cells } from './cells.ts';
import { digest, type Layout } from './layout.ts';
import { retrying } from './retrying.ts';

/** A blob's cell. Its parts are objects. */
export interface Contents extends BlobRef {
  parts: number[];
}

/** Under the server's default limit on a message, and large enough that a part takes few round trips. */
const OBJECT_CHUNK = 600_000;

export function createNatsBlobs(layout: Layout, cells: Cells, now: () => number): Blobs {
  const nameOf = ({ id, expiresAt }: BlobRef): string => digest(`${expiresAt}-${id}`);
  const partOf = (blob: BlobRef, index: number): string => `${nameOf(blob)}-${index}`;
  const placeOf = (blob: BlobRef) => placeIn(layout.partitionOf(blob.id).records, 'blob', nameOf(blob));
  const objectsOf = ({ id }: BlobRef) => layout.partitionOf(id).objects;
  const deletePart = (blob: BlobRef, index: number) => retrying(() => objectsOf(blob).delete(partOf(blob, index)));

  const partsOf = async (blob: BlobRef) => (await cells.read<Contents>(placeOf(blob))).value?.parts;

  async function list(blob: BlobRef, index: number): Promise<boolean> {
    for (;;) {
      const { value, revision } = await cells.read<Contents>(placeOf(blob));
      if (!value) return false;
      const parts = [...new Set([...value.parts, index])];
      if (await cells.write(placeOf(blob), { ...value, parts }, { revision, expiresAt: blob.expiresAt })) return true;
    }
  }

  /** It works on an expired blob too, since that is how one is swept. */
  async function remove(blob: BlobRef): Promise<void> {
    const place = placeOf(blob);
    const known = await cells.last(place);
    if (!known) return;
    const contents = known.json<Contents>();
    // Expired from here on, so that it takes no more parts and the next sweep finishes what a crash cuts short.
    const revision = await cells.write(place, contents, { revision: known.seq, expiresAt: 0 });
    if (!revision) return remove(blob);
    for (const index of contents.parts) await deletePart(blob, index);
    await cells.delete(place.stream, revision);
  }

  return {
    remove,

    async create({ id, expiresAt }) {
      // With an hour for the clock of the hub that chose the expiry.
      if (expiresAt > now() + LONGEST_BLOB_LIFE + HOUR) throw new Error('a blob would outlive its parts');
      await cells.create<Contents>(placeOf({ id, expiresAt }), { id, expiresAt, parts: [] }, expiresAt);
    },

    async put(blob, index, bytes) {
      if (!(await partsOf(blob))) return false;
      const name = partOf(blob, index);
      await retrying(() => objectsOf(blob).putBlob({ name, options: { max_chunk_size: OBJECT_CHUNK } }, bytes));
      if (await list(blob, index)) return true;
      await deletePart(blob, index);
      return false;
    },

    get: (blob, index) =>
      retrying(async () => {
        if (!(await partsOf(blob))?.includes(index)) return undefined;
        // The client would wait for ever for an object that is deleted under it.
        return (await deadline(objectsOf(blob).getBlob(partOf(blob, index)), 10 * SECOND)) ?? undefined;
      }),

    parts: async (blob) => (await partsOf(blob)) ?? [],
  };
}
