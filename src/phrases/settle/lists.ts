import { hints } from '../grammar/hints.ts';
import { is, type Part } from '../grammar/meaning.ts';
import type { Token } from '../words/tokens.ts';
import { clauseAround, isTiming, setAside } from './clauses.ts';

const isTime = (part: Part | undefined): boolean => is(part, 'clock', 'daypart', 'hours');
export const areAlike = (a: Part, b: Part): boolean => (is(a, 'days') && is(b, 'days')) || (isTime(a) && isTime(b));
const isWeekday = (part: Part | undefined): boolean =>
  is(part, 'days') && part.days.weekdays?.length === 1 && part.days.to - part.days.from !== Infinity;

/** A day, a weekend or a time of day, unlike the period that holds them. */
const isItem = (part: Part | undefined): part is Part =>
  is(part, 'daypart') ||
  (is(part, 'days') && !part.days.bound && (part.days.weekdays?.length ?? part.days.to - part.days.from) <= 2);

const excepts = ({ start, end }: Part, tokens: readonly Token[]): boolean => hints('excepts', tokens.slice(start, end));

function linkAlternatives(parts: Part[]): void {
  for (const [index, part] of parts.entries()) {
    const [previous, next] = [parts[index - 1], parts[index + 1]];
    const earlier = is(previous, 'pause') ? parts[index - 2] : previous;
    if (is(part, 'or', 'and') && earlier && next && areAlike(earlier, next)) next.link = part;
  }
  // "Monday, Tuesday or Friday": a comma is a link only in a list that goes on.
  for (const [index, part] of [...parts.entries()].toReversed()) {
    const next = parts[index + 1];
    const goesOn = parts[index + 2]?.link !== undefined || parts[index + 3]?.link !== undefined;
    if (is(part, 'pause') && next && isWeekday(parts[index - 1]) && isWeekday(next) && goesOn) next.link = part;
  }
}

/** The item that comes next after `item`, with at most a comma and a preposition between. */
function nextItem(parts: Part[], item: Part, tokens: readonly Token[]): { next: Part; isBare: boolean } | undefined {
  const next = parts.slice(parts.indexOf(item) + 1).find((part) => !is(part, 'pause', 'and', 'or'));
  if (!isItem(item) || !isItem(next) || !areAlike(item, next)) return undefined;
  const gap = tokens.slice(item.end, next.start);
  const isBare = hints('bareGap', gap);
  return next.link || isBare || hints('prepositionGap', gap) ? { next, isBare } : undefined;
}

/** "Except Monday, Tuesday" leaves out both. After "not" or "can't do", Tuesday could be an offer instead. */
function extendExclusion(parts: Part[], negation: Part, item: Part, tokens: readonly Token[]): void {
  const found = nextItem(parts, item, tokens);
  if (!found) return;
  const { next, isBare } = found;
  const following = parts[parts.indexOf(next) + 1];
  const isOwnClause = is(following, 'wish', 'search', 'unable') || hints('approves', tokens.slice(next.end));
  if (isOwnClause && !next.link) return;
  extendExclusion(parts, negation, next, tokens);
  if (next.link) return;
  const isList = is(negation, 'busy') || excepts(negation, tokens);
  if (isList && isBare && is(next, 'days') && !isTime(following)) next.link = negation;
  // "Not today, tomorrow" and "not Friday, the 19th" are no lists.
  else if (isList || !is(negation, 'not') || (isWeekday(item) && isWeekday(next))) setAside([next]);
}

/** In "Monday, Tuesday I'm busy", a Monday that stands alone may be wanted or not. */
function doubtEarlierItems(parts: Part[], item: Part | undefined, tokens: readonly Token[]): void {
  const index = item ? parts.indexOf(item) : -1;
  const earlier = parts[index - 2];
  if (!earlier || !is(parts[index - 3], 'pause') || nextItem(parts, earlier, tokens)?.next !== item) return;
  doubtEarlierItems(parts, earlier, tokens);
  setAside([earlier]);
}

/** "Without Anna and Kate" leaves out both. */
function linkAbsentees(parts: Part[], negation: Part, index: number, tokens: readonly Token[]): void {
  const [person, link, next] = parts.slice(index);
  const isListed = is(link, 'and', 'or') || (is(link, 'pause') && excepts(negation, tokens));
  if (!is(person, 'person') || !is(next, 'person') || !link || !isListed || next.start !== link.end) return;
  next.link = link;
  linkAbsentees(parts, negation, index + 2, tokens);
}

/** Gives each item of a list its `link` to the item before. */
export function linkLists(parts: Part[], tokens: readonly Token[]): void {
  linkAlternatives(parts);
  for (const [index, part] of parts.entries()) {
    if (!is(part, 'not', 'unable', 'busy', 'miss')) continue;
    if (is(part, 'not')) linkAbsentees(parts, part, index + 1, tokens);
    const { before, after } = clauseAround(parts, index);
    const first = is(part, 'not') ? after[0] : after.find(isTiming);
    if (first) extendExclusion(parts, part, first, tokens);
    else doubtEarlierItems(parts, before[0], tokens);
  }
}
