import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { openSqliteStorage } from '../../hub/storage/sqlite.ts';
import type { Storage } from '../../hub/storage/storage.ts';
import { CommandFailure } from '../failure.ts';
import type { Settings } from '../hub-config/schema.ts';
import { lockDataFolder } from './lock.ts';
import { refuseMoved } from './moved.ts';

export const DATABASE = 'hub.db';

export function requireHubData(folder: string): void {
  if (existsSync(join(folder, DATABASE))) return;
  throw new CommandFailure('no-hub-data', `${folder} holds no hub's data. Give the hub's own --config or --data.`);
}

const loadNats = () => import('../../hub/storage/nats/storage.ts');

/** For the hub itself, which has a data folder to itself until it closes the storage. */
export async function takeStorage(settings: Settings, log: Logger): Promise<Storage> {
  if (settings.nats) return (await loadNats()).openNatsStorage(settings, Date.now, log);
  const unlock = lockDataFolder(settings.data);
  refuseMoved(settings.data);
  const storage = openSqliteStorage(settings.data, Date.now);
  return { ...storage, close: () => storage.close().finally(unlock) };
}

/** For a command beside a hub that may be running. */
export async function visitStorage(settings: Settings): Promise<Pick<Storage, 'records' | 'close'>> {
  if (settings.nats) {
    const { records, layout } = await (await loadNats()).openNatsData(settings, Date.now);
    return { records, close: () => layout.nc.close() };
  }
  requireHubData(settings.data);
  refuseMoved(settings.data);
  return openSqliteStorage(settings.data, Date.now);
}
