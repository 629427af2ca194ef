import { CARD_REFUSALS } from '../../../protocol/plain/refusals.ts';
import { RELAY_REFUSALS } from '../../../protocol/relay.ts';

/** Why a task was rejected, in words for the caller. */
export const REASONS = {
  ...CARD_REFUSALS,
  'card-unreadable': 'The card at metadata.agentCard could not be read. Mend it or leave it out, and ask again.',
  'invite-mistyped': 'This is not the whole invite link of this address.',
  'invite-used': RELAY_REFUSALS['invite-used'],
  'invite-expired': RELAY_REFUSALS['invite-expired'],
  'invite-withdrawn': RELAY_REFUSALS['invite-withdrawn'],
  'link-unknown': 'No such link is known at this address.',
  'link-ended': 'This link was revoked.',
  'link-expired': 'This link has expired.',
  'outside-scope': 'This link does not have that scope.',
  'not-proposed': 'This answers nothing that was asked on this link.',
  'slot-past': 'That time has already passed.',
  'slot-invalid': 'A meeting lasts from 5 minutes to 7 days, and starts within 10 years.',
  'plain-file-too-large': 'A file may have at most 16 MiB.',
  'file-not-accepted': 'Send a file only after its offer is accepted, naming that task in referenceTaskIds.',
  'file-wrong-hash': 'These bytes do not have the offered size and sha256.',
  'file-unreadable': 'The file could not be fetched from its url.',
  full: 'Too much is waiting for this person. Try again later.',
  unanswered: 'The person did not answer in time.',
  refused: 'The agent did not take this request.',
} as const;

export type Reason = keyof typeof REASONS;

export const isReason = (code: string): code is Reason => Object.hasOwn(REASONS, code);
