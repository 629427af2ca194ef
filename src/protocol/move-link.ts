import { base32nopad } from '@scure/base';
import * as z from 'zod/mini';
import { addressUrl } from './address.ts';
import { fromBase64, toBase32, toBase64 } from './bytes.ts';
import { findMoveNotice } from './move-notice.ts';
import { moveSchema, type Move } from './move.ts';

/** The version mark, the address, the signature and the epoch. */
const CODE = /^m1([a-z2-7]{26})([a-z2-7]{103})(\d{1,16})$/;

/** Letters and digits only after the `#`, as in an invite. */
export const moveLink = ({ url, epoch, sig }: Move): string =>
  `${url.replace(/\/a\/(\w+)\/$/, '/moved#m1$1')}${toBase32(fromBase64(sig))}${epoch}`;

type ParsedMoveLink = { ok: true; move: Move } | { ok: false; code: 'not-a-move-notice' | 'move-notice-damaged' };

export function parseMoveLink(pasted: string): ParsedMoveLink {
  const found = findMoveNotice(pasted);
  if (!found) return { ok: false, code: 'not-a-move-notice' };
  const [, address = '', sig = '', epoch] = CODE.exec(found.code) ?? [];
  try {
    const signature = toBase64(base32nopad.decode(sig.toUpperCase()));
    const move = { url: addressUrl(found.hubUrl, address), epoch: Number(epoch), sig: signature };
    return { ok: true, move: z.parse(moveSchema, move) };
  } catch {
    return { ok: false, code: 'move-notice-damaged' };
  }
}
