/** Why a call to another operator's agent is failing, or failed. */
const PEER_PROBLEMS = {
  'peer-unreachable': 'Their agent cannot be reached.',
  'peer-slow': 'Their agent takes too long to answer.',
  'peer-malformed': 'Their agent’s answer could not be read.',
  'peer-too-large': 'Their agent’s answer is too large.',
  'peer-refused': 'Their agent refused the request.',
  'peer-no-answer': 'Their agent took the request, and has given no answer to it.',
} as const;

export const CARD_REFUSALS = {
  'card-missing': 'No agent’s card was found at that address.',
  'card-unsupported': 'That agent does not speak Trusted Persons over A2A 1.0 JSON-RPC.',
  'card-signature-failed': 'The signature on that agent’s card does not match its operator’s key.',
  'passport-suspended': 'That agent’s passport is suspended.',
  'passport-revoked': 'That agent’s passport is revoked.',
} as const;

export const PLAIN_REFUSALS = {
  ...PEER_PROBLEMS,
  ...CARD_REFUSALS,
  'answer-only': 'Their agent gave no address, so yours can only answer it. Tell them yourself.',
  'tell-yourself': 'Their agent has no way to be told that. Tell them yourself.',
  'plain-file-too-large': 'The file is too large for another operator’s agent: the limit is 16 MB.',
} as const;

export type PeerProblem = keyof typeof PEER_PROBLEMS | 'blocked-host';
export type CardRefusal = keyof typeof CARD_REFUSALS;

/** A file goes whole in one request, which both ends hold in memory. */
export const MAX_PLAIN_FILE_BYTES = 16 * 1024 ** 2;
