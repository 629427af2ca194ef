import { hash, toBase32 } from './bytes.ts';

export const addressOf = (signingKey: string): string => toBase32(hash('address', signingKey).subarray(0, 16));

export const addressUrl = (hubUrl: string, address: string): string => `${hubUrl}/a/${address}/`;

const ADDRESS_URL = /^(https?:\/\/[^\s/?#@]+)\/a\/([a-z2-7]{26})\/$/;

export function parseAddressUrl(url: string): { hubUrl: string; address: string } | undefined {
  const [, hubUrl, address] = ADDRESS_URL.exec(url) ?? [];
  return hubUrl && address && URL.canParse(url) ? { hubUrl, address } : undefined;
}

/** Both sides can work it out from the first message on, so even a refusal can name the link. */
export const linkIdOf = (inviterAddress: string, joinerAddress: string): string =>
  `lk_${toBase32(hash('link-id', [inviterAddress, joinerAddress]).subarray(0, 16))}`;
