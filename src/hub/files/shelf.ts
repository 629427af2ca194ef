import { CHUNK_OVERHEAD, chunkCount, chunkLength } from '../../protocol/chunks.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import type { UploadState } from '../../protocol/files.ts';
import { FILE_LIFETIME } from '../../protocol/limits.ts';
import type { Meter } from '../edge/meter.ts';
import { MEGABYTE, type Limits } from '../edge/settings.ts';
import type { BoundedStorage } from '../edge/space.ts';
import { fileRefusal } from '../refusals.ts';
import { update, type BlobRef } from '../storage/storage.ts';

export interface FileRef {
  device: string;
  address: string;
  fileId: string;
}

interface ShelvedFile extends BlobRef {
  size: number;
}

export type Shelf = ReturnType<typeof createShelf>;

/** The sealed files that wait for their recipients. A device's are listed in one record, so its quota is exact. */
export function createShelf(
  { records, blobs, ensureRoomForFile }: BoundedStorage,
  limits: Limits,
  meter: Meter,
  now: () => number,
) {
  const keyOf = (device: string): string => `files.${device}`;
  const idOf = ({ address, fileId }: FileRef): string => `${address}.${fileId}`;
  const live = (files: ShelvedFile[] = []) => files.filter(({ expiresAt }) => expiresAt > now());
  const filesOf = async (device: string) => live((await records.get<ShelvedFile[]>(keyOf(device)))?.value);

  const change = (device: string, changed: (files: ShelvedFile[]) => ShelvedFile[] | undefined) =>
    update<ShelvedFile[]>(records, keyOf(device), (files) => {
      const value = changed(live(files));
      return value && { value, expiresAt: now() + FILE_LIFETIME };
    });

  function quotaFull(limit: keyof Limits): HubRefusal {
    meter.refused(limit);
    return fileRefusal('quota-full');
  }

  async function requireFile(ref: FileRef): Promise<ShelvedFile> {
    const file = (await filesOf(ref.device)).find(({ id }) => id === idOf(ref));
    if (!file) throw fileRefusal('file-gone');
    return file;
  }

  /** The bytes go first, so that a crash leaves none that no record counts. */
  async function removeWhere(device: string, matches: (file: ShelvedFile) => boolean): Promise<void> {
    const doomed = (await filesOf(device)).filter(matches);
    if (doomed.length === 0) return;
    for (const file of doomed) await blobs.remove(file);
    await change(device, (files) => files.filter((file) => !matches(file)));
  }

  return {
    /** Reserves the whole size at once, or says how far an earlier upload came. */
    async open(ref: FileRef, size: number): Promise<UploadState> {
      if (!(await filesOf(ref.device)).some(({ id }) => id === idOf(ref))) await ensureRoomForFile(size);
      await change(ref.device, (files) => {
        if (files.some(({ id }) => id === idOf(ref))) return undefined;
        const used = files.reduce((sum, file) => sum + file.size, 0);
        if (used + size > limits.fileMegabytesPerDevice * MEGABYTE) throw quotaFull('fileMegabytesPerDevice');
        if (files.length >= limits.filesPerDevice) throw quotaFull('filesPerDevice');
        return [...files, { id: idOf(ref), size, expiresAt: now() + FILE_LIFETIME }];
      });
      const file = await requireFile(ref);
      await blobs.create(file);
      return { expires: file.expiresAt, stored: await blobs.parts(file) };
    },

    async put(ref: FileRef, index: number, sealed: Uint8Array): Promise<void> {
      const file = await requireFile(ref);
      if (index >= chunkCount(file.size) || sealed.length !== chunkLength(file.size, index) + CHUNK_OVERHEAD) {
        throw new HubRefusal('bad-request', 'The chunk does not fit the size of the file.');
      }
      if (!(await blobs.put(file, index, sealed))) throw fileRefusal('file-gone');
    },

    async get(ref: FileRef, index: number): Promise<Uint8Array> {
      const sealed = await blobs.get(await requireFile(ref), index);
      if (!sealed) throw fileRefusal('file-gone');
      return sealed;
    },

    remove: (ref: FileRef) => removeWhere(ref.device, ({ id }) => id === idOf(ref)),

    purge: (device: string, address: string) => removeWhere(device, ({ id }) => id.startsWith(`${address}.`)),
  };
}
