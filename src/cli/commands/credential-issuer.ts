import * as z from 'zod/mini';
import { anchorSchema } from '../../protocol/public/directory-api.ts';
import { webUrl } from '../../protocol/ru-profile.ts';
import { TEXT_LIMITS } from '../../protocol/text.ts';
import { credentialSchema, kindOf, subjectOf } from '../../trust/credential.ts';
import { misuse } from '../failure.ts';
import type { Report } from '../output.ts';
import { createIssuer, openIssuer } from '../trust/issuer-folder.ts';
import { publishList } from '../trust/publishing.ts';

interface CreateOptions {
  issuer: string;
  name: string;
  hub?: string;
  statusUrl?: string;
}

export async function show({ issuer: folder }: { issuer: string }): Promise<Report> {
  const issuer = await openIssuer(folder);
  const revoked = new Set(await issuer.revoked());
  const issued = [];
  for (const number of await issuer.issued()) {
    const credential = z.parse(credentialSchema, await issuer.read(number));
    const { validUntil } = credential;
    issued.push({
      number,
      kind: kindOf(credential),
      subject: subjectOf(credential).id,
      validUntil,
      revoked: revoked.has(number),
    });
  }
  const anchor = { name: issuer.name, key: issuer.key.did };
  return {
    json: { ...anchor, statusUrl: issuer.statusUrl, issued },
    lines: [
      `Those who trust you add this to their anchors: ${JSON.stringify(anchor)}`,
      `Status list: ${issuer.statusUrl}`,
      ...issued.map(
        (one) => `${one.number}  ${one.kind}  ${one.subject}  ${one.revoked ? 'revoked' : `until ${one.validUntil}`}`,
      ),
    ],
  };
}

export async function create({ issuer, hub, statusUrl, ...options }: CreateOptions): Promise<Report> {
  const name = z.safeParse(anchorSchema.shape.name, options.name).data;
  if (!name) throw misuse(`--name takes 1 to ${TEXT_LIMITS.name} characters.`);
  if (!hub === !statusUrl) throw misuse('Give either --hub or --status-url, so that what you issue can be revoked.');
  if (statusUrl && !z.safeParse(webUrl, statusUrl).success) throw misuse('--status-url takes an https:// address.');
  await createIssuer(issuer, name, { hub, statusUrl });
  return show({ issuer });
}

export async function publish({ issuer: folder }: { issuer: string }): Promise<Report> {
  const issuer = await openIssuer(folder);
  const { published, line } = await publishList(issuer);
  return { json: { published, statusUrl: issuer.statusUrl }, lines: [line] };
}
