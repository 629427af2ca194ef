import { hints } from '../grammar/hints.ts';
import { has, is, only, type Part } from '../grammar/meaning.ts';
import type { Token } from '../words/tokens.ts';

const nextMark = ({ end }: Part, tokens: readonly Token[]): number =>
  tokens.findIndex(({ word }, at) => at >= end && word === ',');

/** The words from the last punctuation before a part up to its end. */
function leadingUpTo({ start, end }: Part, tokens: readonly Token[]): readonly Token[] {
  return tokens.slice(tokens.findLastIndex(({ word }, at) => at < start && word === ',') + 1, end);
}

/** "Should I cancel lunch?" and «на месте?» ask about the thing, and do not ask for it. */
export function isAsked(verb: Part, tokens: readonly Token[]): boolean {
  return tokens[nextMark(verb, tokens)]?.typed === '?' || hints('question', leadingUpTo(verb, tokens));
}

/** "Boris is running late", "you are late" and «Борис приехал» are not about the speaker. */
export function isAboutAnother(verb: Part, parts: readonly Part[], tokens: readonly Token[]): boolean {
  if (hints('otherSubject', leadingUpTo(verb, tokens)) && !hints('speakerVerb', tokens.slice(verb.start, verb.end)))
    return true;
  const subject = parts.slice(0, parts.indexOf(verb)).findLast((part) => !is(part, 'length'));
  if (!is(subject, 'person', 'pronoun', 'unknown', 'file')) return false;
  const said = tokens.slice(subject.end, verb.end);
  if (hints('speaker', said) || hints('speakerVerb', said)) return false;
  const isTold = is(subject, 'person') ? subject.role === 'told' : has(parts, 'tell');
  return hints('thirdPersonVerb', said) || !isTold;
}

/** "Boris, send me the contract" and «нужен договор от Бориса» are about a file that comes to me. */
export function isIncoming(parts: readonly Part[], tokens: readonly Token[]): boolean {
  const people = only(parts, 'person');
  const [verb] = only(parts, 'send');
  const hasRecipient = people.some(({ role }) => role === 'recipient');
  if (!verb)
    return !hasRecipient && (hints('wantsFile', tokens) || people.every(({ role }) => role && role !== 'secondary'));
  const isToldToSend =
    people.some(({ start, role }) => start < verb.start && (!role || role === 'told')) &&
    !only(parts, 'pronoun').some(({ start }) => start > verb.start);
  const hasOnlySource = people.length > 0 && people.every(({ role }) => role === 'source');
  // «Мне» may stand beyond a comma, as in «скинь, пожалуйста, мне», unless the file already has somewhere to go.
  const mark = nextMark(verb, tokens);
  const said = hasRecipient ? leadingUpTo({ ...verb, end: mark < 0 ? tokens.length : mark }, tokens) : tokens;
  return isToldToSend || hasOnlySource || hints('towardsMe', said);
}
