import * as z from 'zod/mini';
import { addressOf, parseAddressUrl } from './address.ts';
import * as field from './fields.ts';
import { sign, type KeyPair, type Verify } from './keys.ts';

/** Where one side of a link lives since a restore. Of two notices, the one with the higher epoch holds. */
export const moveSchema = z.object({ url: field.addressUrl, epoch: field.version, sig: field.signature });

export type Move = z.output<typeof moveSchema>;

export const signMove = (url: string, epoch: number, key: KeyPair): Move => ({
  url,
  epoch,
  sig: sign('move', { url, epoch }, key),
});

export const isMoveOf = (signingKey: string, { url, epoch, sig }: Move, verify: Verify): boolean =>
  parseAddressUrl(url)?.address === addressOf(signingKey) && verify('move', { url, epoch }, sig, signingKey);
