import type { MessageOf } from '../../protocol/messages.ts';
import { table } from '../store/table.ts';

/** The newest busy sheet from each link. */
export const peerSheets = table<MessageOf<'tp.availability.answer'>>('peer-sheet', ({ linkId }) => linkId);
