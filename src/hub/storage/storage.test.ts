import { describe } from 'vitest';
import { openMemoryStorage } from '../../../test/simulation/world/memory-storage.ts';
import { scratchFolder } from '../../../test/support/processes.ts';
import { testStorageContract } from '../../../test/support/storage-contract.ts';
import { openSqliteStorage } from './sqlite.ts';

describe('the storage contract, on SQLite', () => {
  testStorageContract({ newPlace: scratchFolder, openStorage: openSqliteStorage });
});

describe('the storage contract, on the simulation’s disk', () => {
  testStorageContract({ newPlace: scratchFolder, openStorage: openMemoryStorage, hasBlobs: false });
});
