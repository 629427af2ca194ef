import { is, type Part } from '../grammar/meaning.ts';
import type { Token } from '../words/tokens.ts';
import { clauseAround, isTiming, setAside } from './clauses.ts';
import { areAlike, linkLists } from './lists.ts';
import { settleRemarks } from './remarks.ts';

/** `first` and the alternatives that follow it. */
function chainFrom(parts: Part[], first: Part): Part[] {
  const next = parts.slice(parts.indexOf(first) + 1).find((part) => !is(part, 'pause', 'or', 'and'));
  return next?.link ? [first, ...chainFrom(parts, next)] : [first];
}

function negate(parts: Part[], index: number, negation: Part): void {
  const { before, after } = clauseAround(parts, index);
  const inClause = [...before, ...after];
  const first = is(negation, 'not') ? after.find((part) => !is(part, 'wish')) : inClause.find(isTiming);
  if (!first || !(isTiming(first) || is(first, 'person', 'place', 'title', 'length'))) return;
  const chain = chainFrom(parts, first);
  const following = parts[parts.indexOf(chain.at(-1) ?? first) + 1];
  // "Not Friday afternoon" rules out neither all Friday nor every afternoon, and a request cannot say that.
  const tooNarrow = is(negation, 'not')
    ? isTiming(first) && following && isTiming(following) && !areAlike(first, following)
    : inClause.filter(isTiming).length > chain.length ||
      inClause.some((part) => is(part, 'meet', 'meeting', 'title', 'search'));
  if (!tooNarrow) for (const part of chain) part.negation = negation;
  else setAside(is(negation, 'not') ? [...chain, following] : inClause.filter(isTiming));
}

function soften(parts: Part[], index: number, wish: Part): void {
  const { before, after } = clauseAround(parts, index);
  const isBare = (clause: Part[]) => clause.every((part) => isTiming(part) || is(part, 'or', 'and', 'not'));
  let wished = after.filter(isTiming);
  // At the head of a whole request, "if possible" is only polite.
  if (after.some((part) => is(part, 'search', 'meet', 'meeting', 'cancel', 'person')))
    wished = isTiming(after[0]) && after[0] ? chainFrom(parts, after[0]) : [];
  else if (wished.length === 0 && !after.some((part) => is(part, 'place', 'length', 'title'))) {
    const clause = before.length > 0 || index < 2 ? before : clauseAround(parts, index - 1).before;
    const last = clause.findLast((part) => isTiming(part) && !part.link);
    if (isBare(clause)) wished = clause.filter(isTiming);
    else if (last && isTiming(clause.at(-1))) wished = chainFrom(parts, last);
  }
  for (const part of wished) part.wish = wish;
}

/** Ties each "or", negation and wish to the parts that it governs. Gives copies, without the fillers. */
export function attachModifiers(original: readonly Part[], tokens: readonly Token[]): Part[] {
  const cancels = original.some((part) => is(part, 'cancel'));
  const parts = original
    .filter((part) => !is(part, 'filler'))
    // In "I can't do Friday, cancel it" the first half is the reason, and Friday is the day to cancel.
    .filter((part, index, all) => !(cancels && is(part, 'unable') && !is(all[index + 1], 'cancel', 'miss')))
    .map((part) => ({ ...part }));
  linkLists(parts, tokens);
  settleRemarks(parts, tokens);
  for (const [index, part] of parts.entries()) {
    if (is(part, 'not', 'unable')) negate(parts, index, part);
    if (is(part, 'wish')) soften(parts, index, part);
  }
  return parts;
}

/** Each part with the alternatives that follow it. */
export function chains<P extends Part>(parts: readonly P[]): [P, ...P[]][] {
  const found: [P, ...P[]][] = [];
  for (const part of parts) {
    const last = found.at(-1);
    if (last && part.link) last.push(part);
    else found.push([part]);
  }
  return found;
}
