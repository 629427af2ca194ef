import type { Storage } from '../../../src/hub/storage/storage.ts';
import { createHubDisk, type HubDisk } from './hub-disk.ts';

const disks = new Map<string, HubDisk>();

/** The simulated hub's disk with no faults, in the form that the storage contract's tests open. */
export function openMemoryStorage(folder: string, now: () => number): Storage {
  const disk = disks.get(folder) ?? createHubDisk(now);
  disks.set(folder, disk);
  return disk.open({ read: async (work) => work(), write: async (work) => work() });
}
