import { fromBase64, inContext, toBase64 } from '../bytes.ts';
import { jsonIn } from '../device-http.ts';
import type { KeyPair } from '../keys.ts';
import { seal, unseal } from '../seal.ts';
import { plainNewsSchema, type PlainNews } from './device.ts';

interface Label {
  id: string;
  address: string;
}

const binding = ({ id, address }: Label): Uint8Array => inContext('plain-news', { id, address });

/** The hub has read it, but its disk need not hold it readable while the phone sleeps. */
export const sealNews = async (news: PlainNews, label: Label, sealingKey: string): Promise<string> =>
  toBase64(await seal(new TextEncoder().encode(JSON.stringify(news)), sealingKey, binding(label)));

export async function openNews(mail: Label & { body: string }, key: KeyPair): Promise<PlainNews | undefined> {
  try {
    return jsonIn(await unseal(fromBase64(mail.body), key, binding(mail)), plainNewsSchema);
  } catch {
    return undefined;
  }
}
