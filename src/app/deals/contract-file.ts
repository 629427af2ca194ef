import { isContract, verifyContract, type Contract } from '../../protocol/deals/contract.ts';
import { MAX_SIGNED_FILE_BYTES, parseSignedFile } from '../../protocol/signed-file.ts';

/** A file is `unread` where it says nothing either way about a contract. */
export type FileVerdict =
  | { state: 'valid'; contract: Contract }
  | { state: 'invalid'; fault: 'altered' | 'unsigned' | 'from-the-future' }
  | { state: 'unread'; fault: 'too-large' | 'not-utf-8' | 'not-json' | 'not-a-contract' };

export async function checkContractFile(file: Blob, now: number): Promise<FileVerdict> {
  if (file.size > MAX_SIGNED_FILE_BYTES) return { state: 'unread', fault: 'too-large' };
  const parsed = parseSignedFile(new Uint8Array(await file.arrayBuffer()));
  if ('fault' in parsed) return { state: 'unread', fault: parsed.fault };
  if (!isContract(parsed.json)) return { state: 'unread', fault: 'not-a-contract' };
  const checked = verifyContract(parsed.json, now);
  if (checked.valid) return { state: 'valid', contract: checked.contract };
  const { code } = checked;
  return { state: 'invalid', fault: code === 'unsigned' || code === 'from-the-future' ? code : 'altered' };
}
