import type { Scope } from '../../protocol/scopes.ts';
import type { BackupContents } from './contents.ts';

export const MIN_PASSPHRASE_LENGTH = 10;
export const MAX_BACKUP_BYTES = 64 * 1024 * 1024;

export interface BackupSummary {
  name: string;
  createdAt: number;
  hubUrl: string;
  people: { id: string; name: string; allowed: Scope[]; sealed: boolean }[];
}

/** What the person reviews before restoring. */
export const summaryOf = ({ profile, createdAt, links }: BackupContents): BackupSummary => ({
  name: profile.name,
  createdAt,
  hubUrl: profile.hubUrl,
  people: links
    .filter(({ state }) => state === 'active')
    .map(({ id, nickname, name, mine, transport }) => ({
      id,
      name: nickname ?? name,
      allowed: mine.scopes,
      sealed: transport === 'sealed',
    }))
    .toSorted((a, b) => a.name.localeCompare(b.name)),
});
