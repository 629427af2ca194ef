import type { PeerFacts } from '../agent/links/link.ts';
import type { CardFacts, PassportStatus } from '../protocol/plain/card-facts.ts';

const SIGNATURES = { checked: 'signature checked', declared: 'only declared', failed: 'signature FAILED' };
const LEVELS = ['reads', 'drafts', 'acts reversibly', 'acts irreversibly, once its person confirms'];
const PASSPORTS: Record<PassportStatus, string> = {
  'not-checked': 'status not checked',
  unreachable: 'its file could not be fetched; status not checked',
  missing: 'its file does not exist; status not checked',
  mismatch: 'its file does not bear this number; status not checked',
  suspended: 'SUSPENDED',
  revoked: 'REVOKED',
};

export const TELL_YOURSELF = {
  revoked: 'Tell them yourself that the link has ended.',
  terms: 'Tell them yourself about the changed scopes or term.',
  'new-hub': 'Their agent knows only your old hub. Tell them yourself, and link again.',
  cancelled: 'Tell them yourself that it is cancelled.',
  moved: 'Tell them yourself that the earlier time is off.',
};

const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');

export function spellCard({ operator, data, maxLevel, passport, ...card }: CardFacts): string[] {
  const who =
    operator && listed(operator.name, operator.inn && `INN ${operator.inn}, OGRN ${operator.ogrn}`, operator.contact);
  const kept =
    data?.retentionDays === undefined ? 'for a time that it does not state' : `for ${data.retentionDays} days`;
  return [
    `Answers for the agent: ${who ?? 'nobody is named'} (${card.host}, ${SIGNATURES[card.signature]})`,
    card.identifiesAsAI && 'It is an AI, and says so.',
    card.profile === 'invalid' && `Its A2A-RU profile is not valid: see "${card.invalidField}".`,
    data && `Data is kept in ${data.residency} ${kept}${data.personalData ? ', personal data included' : ''}.`,
    maxLevel !== undefined && `Highest level: ${maxLevel}, ${LEVELS[maxLevel]}.`,
    ...(card.rules ?? []).map(({ url, version }) => `Rules: ${listed(url, version && `version ${version}`)}`),
    card.registry && `Registry entry: ${card.registry}`,
    passport && `Passport ${passport.id}: ${PASSPORTS[passport.status]}.`,
  ].filter((line) => typeof line === 'string');
}

/** Indented, to go under the line that names the person. */
export function spellPeer({ sealed, answerOnly, card }: PeerFacts): string[] {
  return [
    ...(sealed ? [] : ['Not end-to-end encrypted: both operators can read this link.']),
    ...(answerOnly ? ['Answer-only: their agent gave no address, so anything else you tell them yourself.'] : []),
    ...(card && (card.operator || !sealed) ? spellCard(card) : []),
  ].map((line) => `  ${line}`);
}
