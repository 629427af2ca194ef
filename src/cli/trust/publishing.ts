import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { callDirectory } from '../../protocol/public/directory-client.ts';
import { signStatusList } from '../../trust/status-list.ts';
import { pretty } from '../save-file.ts';
import type { Issuer } from './issuer-folder.ts';
import { fetchInTime } from './network.ts';

/** Signs the list afresh and saves it in the issuer's folder. A hub is sent it; any other host is the issuer's job. */
export async function publishList(issuer: Issuer): Promise<{ published: boolean; line: string }> {
  const { statusUrl, key, isOnHub, folder } = issuer;
  const list = signStatusList(statusUrl, await issuer.revoked(), key, Date.now());
  const file = join(folder, 'status-list.json');
  await writeFile(file, pretty(list));
  if (isOnHub) await callDirectory(fetchInTime, statusUrl, z.unknown(), 'PUT', list);
  return {
    published: isOnHub,
    line: isOnHub ? `The status list is at ${statusUrl}.` : `Now copy ${file} to ${statusUrl}.`,
  };
}
