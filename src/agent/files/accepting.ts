import { FILE_LIFETIME } from '../../protocol/limits.ts';
import type { MessageOf } from '../../protocol/messages.ts';
import { ensureAsShown } from '../gate.ts';
import { personOf, requireLink } from '../links/link.ts';
import { Refusal, type RefusalCode } from '../refusal.ts';
import type { Incoming, Outcome } from '../rule.ts';
import type { Step, View } from '../step.ts';
import { after } from '../store/table.ts';
import { closeFile, fileKeys, fileOnLink, files, requireFile, type FileRecord } from './file.ts';
import { newFileId } from './offering.ts';

/** What the person sees before any byte comes. */
export interface FileShown extends Pick<FileRecord, 'name' | 'mediaType' | 'size' | 'sha256' | 'expires'> {
  file: string;
}

export interface AcceptFile {
  kind: 'parley.file.accept';
  linkId: string;
  shown: FileShown;
}

type Offer = Incoming<MessageOf<'tp.file.offer'>>;

const shownOf = ({ id, name, mediaType, size, sha256, expires }: FileRecord): FileShown => ({
  file: id,
  name,
  mediaType,
  size,
  sha256,
  expires,
});

export async function receiveOffer({ step, link, message }: Offer): Promise<Outcome> {
  const { fileId, name, mediaType, size, sha256, key } = message;
  if (await fileOnLink(step, link.id, 'in', fileId)) return 'stale';
  const id = newFileId(step.random);
  step.put(fileKeys, { id, key });
  step.put(files, {
    id,
    linkId: link.id,
    fileId,
    direction: 'in',
    name,
    mediaType,
    size,
    sha256,
    state: 'offered',
    done: 0,
    createdAt: step.tick(),
    expires: Math.min(message.expires, step.now + FILE_LIFETIME),
    hasBlob: false,
  });
  return { detail: { file: id } };
}

/** Names the file, so that the sender can free its space. */
export const refuseOffer = ({ step, link, message: { fileId } }: Offer, reason: RefusalCode): Promise<void> =>
  step.send(link, { kind: 'parley.file.close', linkId: link.id, fileId, outcome: 'failed', reason });

export async function openOffers(view: View) {
  const open = await view.find(files, 'open', after(view.now));
  const waiting = open.filter(({ direction, state }) => direction === 'in' && state === 'offered');
  return Promise.all(
    waiting.map(async (file) => ({
      from: personOf(await requireLink(view, file.linkId)),
      shown: shownOf(file),
      problem: file.problem,
    })),
  );
}

async function requireAsShown(step: Step, shown: FileShown): Promise<FileRecord> {
  const file = await requireFile(step, shown.file);
  if (file.expires <= step.now) throw new Refusal('file-expired');
  if (file.direction !== 'in' || file.state !== 'offered') throw new Refusal('file-closed');
  ensureAsShown(shown, shownOf(file));
  return file;
}

export async function acceptFile(step: Step, { shown }: AcceptFile): Promise<void> {
  const file = await requireAsShown(step, shown);
  step.put(files, { ...file, state: 'downloading', problem: undefined, hasBlob: true });
  const link = await requireLink(step, file.linkId);
  if (link.transport === 'plain')
    await step.send(link, { kind: 'parley.file.accept', linkId: link.id, fileId: file.fileId });
}

export async function declineFile(step: Step, shown: FileShown): Promise<void> {
  await closeFile(step, await requireAsShown(step, shown), 'declined');
}
