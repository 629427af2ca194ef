import type { Json } from '../../protocol/data-integrity.ts';
import type { KeyPair } from '../../protocol/keys.ts';

/** Digital Bazaar's issuer and verifier, holding this key. */
export function theirs(key: KeyPair): {
  issue(suite: string, credential: Json, methodId?: string): Promise<Json>;
  statusList(suite: string, url: string, revoked: number): Promise<Json>;
  verify(credential: Json, list?: Json): Promise<{ verified: boolean; revoked?: boolean }>;
};
