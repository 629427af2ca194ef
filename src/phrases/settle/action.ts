import { hints } from '../grammar/hints.ts';
import { has, is, type Meaning, only, type Part, TIMES } from '../grammar/meaning.ts';
import type { Action } from '../request.ts';
import { isPossessive, type Token } from '../words/tokens.ts';
import { isAboutAnother, isAsked, isIncoming } from './voice.ts';

type Kind = Meaning['kind'];

interface SettledAction {
  /** Never `propose`, which is a `find` that turns out to have an exact time. */
  action: Action;
  used: Part[];
}

const TIMING: Kind[] = [...TIMES, 'delay', 'length'];
const VERBS: Kind[] = [
  'search',
  'meet',
  'meeting',
  'cancel',
  'remove',
  'block',
  'revoke',
  'send',
  'arrived',
  'late',
  'tell',
];
const UNCLEAR: SettledAction = { action: 'unclear', used: [] };

/** "Don't cancel": a negation that governs no day, time or person may turn the whole request round. */
function negatesVerb(parts: readonly Part[]): boolean {
  return parts.some((part, index) => {
    if (!is(part, 'not', 'unable')) return false;
    const next = parts.slice(index + 1).find((later) => !is(later, 'person', 'pronoun', 'wish'));
    const isAttached = parts.some(({ negation }) => negation === part);
    return (!isAttached && is(next, ...VERBS)) || (is(next, 'title') && !is(parts[index - 1], 'pause'));
  });
}

/** Removing a person is the costliest mistake, so the verb may have nothing after it but names and good manners. */
function removesPerson(parts: readonly Part[], tokens: readonly Token[]): boolean {
  const [verb] = only(parts, 'remove', 'block');
  const names = only(parts, 'person', 'and');
  if (!verb || has(parts, 'unknown', 'stray', 'file', 'place', 'topic')) return false;
  const others = tokens.filter((_, at) => at >= verb.end && !names.some(({ start, end }) => start <= at && at < end));
  const people = only(parts, 'person');
  return (
    people.length > 0 &&
    people.every(({ role, end }) => (!role || role === 'recipient') && !isPossessive(tokens[end - 1])) &&
    hints('removesPerson', tokens.slice(verb.start, verb.end)) &&
    hints('onlyPolite', others)
  );
}

function isMyArrival(parts: readonly Part[], tokens: readonly Token[]): boolean {
  const verbs = only(parts, 'arrived', 'late');
  if (verbs.some((verb) => isAboutAnother(verb, parts, tokens) || (isAsked(verb, tokens) && !has(parts, 'tell'))))
    return false;
  // Without its minutes, "I'm late" would go out as "I'm here".
  if (has(parts, 'late') !== has(parts, 'length') || only(parts, 'delay').some(({ minutes }) => minutes > 0))
    return false;
  const needsPlace = only(parts, 'arrived').some(({ start, end }) => hints('needsPlace', tokens.slice(start, end)));
  return !needsPlace || has(parts, 'place', 'late');
}

export function settleAction(parts: readonly Part[], tokens: readonly Token[]): SettledAction {
  const choose = (action: Action, ...kinds: Kind[]) => ({ action, used: only(parts, ...kinds) });
  const isQuestion =
    !hints('request', tokens) &&
    only(parts, 'cancel', 'remove', 'revoke', 'send').some((verb) => isAsked(verb, tokens));
  if (has(parts, 'unsupported') || negatesVerb(parts) || isQuestion) return UNCLEAR;

  if (has(parts, 'cancel'))
    return has(parts, 'send', 'revoke') ? UNCLEAR : choose('cancel', 'cancel', 'remove', 'meeting', 'tell');
  if (has(parts, 'revoke'))
    return has(parts, 'meet', 'search', 'title', 'send', 'length')
      ? UNCLEAR
      : choose('revoke', 'revoke', 'remove', 'block');
  if (has(parts, 'remove')) {
    const object = parts[parts.findIndex((part) => is(part, 'remove')) + 1];
    const dropsGuest = is(object, 'person') && !isPossessive(tokens[object.end - 1]);
    if (has(parts, 'meet', 'meeting', 'title', ...TIMING))
      return dropsGuest ? UNCLEAR : choose('cancel', 'remove', 'meeting');
    return removesPerson(parts, tokens) ? choose('revoke', 'remove') : UNCLEAR;
  }
  if (has(parts, 'block') && !has(parts, 'meet', 'meeting', 'title', 'search', ...TIMING)) {
    if (hints('blocksTime', tokens)) return choose('find', 'block');
    const isOrder = hints('request', tokens) || !only(parts, 'block').some((verb) => isAsked(verb, tokens));
    return isOrder && removesPerson(parts, tokens) ? choose('revoke', 'block') : UNCLEAR;
  }
  const isBareFile =
    has(parts, 'file') && has(parts, 'person') && !has(parts, ...VERBS, ...TIMING, 'title', 'unknown', 'stray');
  if (isBareFile || (has(parts, 'send') && !has(parts, 'arrived', 'late'))) {
    const isFile = has(parts, 'file') || !has(parts, 'tell', 'meet', 'meeting', ...TIMING);
    return isFile && !isIncoming(parts, tokens) ? choose('send', 'send') : UNCLEAR;
  }
  if (has(parts, 'arrived', 'late') && !has(parts, 'search', 'days')) {
    return isMyArrival(parts, tokens)
      ? choose('arrived', 'arrived', 'late', 'tell', 'meeting', 'delay', 'send')
      : UNCLEAR;
  }
  if (has(parts, 'tell') && !has(parts, 'search', 'meet', 'meeting', 'title')) return UNCLEAR;
  // «Поставь будильник на семь» has a verb and a time, but nobody to meet.
  const namesCompany = has(parts, 'person', 'search', 'meeting', 'title') || hints('company', tokens);
  if (has(parts, 'unknown') && !namesCompany) return UNCLEAR;
  const isOrderToPhone = hints('phones', tokens) && is(parts[1], 'person') && !has(parts, ...TIMING);
  const named = [
    has(parts, 'person'),
    has(parts, 'search', 'meet', 'meeting', 'block', 'title', 'topic'),
    has(parts, ...TIMING),
  ].filter(Boolean).length;
  const isBareRequest =
    has(parts, 'meet', 'meeting', 'title') ||
    (has(parts, 'search') && !has(parts, 'unknown')) ||
    (hints('time', tokens) && has(parts, 'search', 'person'));
  return !isOrderToPhone && (named >= 2 || isBareRequest)
    ? choose('find', 'search', 'meet', 'meeting', 'block', 'tell')
    : UNCLEAR;
}
