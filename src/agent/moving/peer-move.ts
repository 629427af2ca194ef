import { verify } from '../../protocol/keys.ts';
import { isMoveOf, type Move } from '../../protocol/move.ts';
import { peerSheets } from '../availability/peer-sheets.ts';
import { endFilesWith } from '../files/file.ts';
import { awaitsAnswer, links, type Link } from '../links/link.ts';
import { repeatTombstone } from '../links/revocation.ts';
import { record } from '../log.ts';
import { dropWaiting, outbox, waitingOn } from '../outbox/outbox.ts';
import type { Step } from '../step.ts';
import { sendAccount } from './account.ts';

export const NO_PAGES_YET = { version: 0, pages: [] };

export const isPeersMove = (link: Link, move: Move): boolean =>
  link.transport === 'sealed' && isMoveOf(link.peer.signingKey, move, verify);

/** Follows the peer to a new device, however its notice came. Resolves to whether the notice was genuine and new. */
export async function followPeer(step: Step, before: Link, move: Move): Promise<boolean> {
  if (before.transport !== 'sealed' || move.epoch <= (before.theirEpoch ?? 0) || !isPeersMove(before, move))
    return false;
  const link = { ...before, peer: { ...before.peer, url: move.url }, theirEpoch: move.epoch };
  step.put(links, link);
  const waiting = await waitingOn(step, link.id);
  for (const entry of waiting) step.put(outbox, { ...entry, dueAt: 0, tries: 0 });
  // An ended link follows only to deliver its tombstone.
  if (link.state === 'revoked' && !waiting.some(({ type }) => type === 'tombstone')) await repeatTombstone(step, link);
  if (link.state !== 'active' && !awaitsAnswer(link)) return true;

  step.put(links, { ...link, awaitedAccount: NO_PAGES_YET });
  step.delete(peerSheets, link.id);
  // A backup holds no files, so their new device knows of none.
  await endFilesWith(step, link.id, 'file-moved');
  await dropWaiting(step, link.id, ({ message }) => message.kind === 'tp.file.offer');
  record(step, link, { kind: 'parley.link.move', direction: 'in', hub: new URL(move.url).host, unseen: true });
  await sendAccount(step, link, before.peer.url);
  return true;
}
