import * as z from 'zod/mini';
import type { Json } from '../../protocol/data-integrity.ts';
import { anchorSchema, type Anchor } from '../../protocol/public/directory-api.ts';
import { MAX_SIGNED_FILE_BYTES, parseSignedFile } from '../../protocol/signed-file.ts';
import { readWithin } from '../../shop/read-within.ts';
import { isTree } from '../config-check.ts';
import { readConfigFile } from '../config-file.ts';
import { CommandFailure, misuse } from '../failure.ts';

export async function readDocument(file: string): Promise<Json> {
  const refusal = (why: string) => new CommandFailure('unreadable', `${file} ${why}.`);
  const bytes = await readWithin(file, MAX_SIGNED_FILE_BYTES);
  if (!bytes) throw refusal('is over 1 MB');
  const parsed = parseSignedFile(bytes);
  if ('fault' in parsed) {
    throw refusal(parsed.fault === 'not-json' ? `is not JSON: ${parsed.detail}` : 'is not UTF-8. Save it as UTF-8');
  }
  if (!isTree(parsed.json)) throw refusal('must hold one JSON object');
  return parsed.json;
}

const listed = { anchors: z.optional(z.array(anchorSchema)) };
const anchorsFileSchema = z.object({ ...listed, directory: z.optional(z.object(listed)) });

export async function readAnchors(file: string | undefined): Promise<Anchor[]> {
  if (!file) return [];
  const { directory, anchors = directory?.anchors } = await readConfigFile(file, anchorsFileSchema);
  if (!anchors) throw misuse(`${file} has no list of "anchors".`);
  return anchors;
}
