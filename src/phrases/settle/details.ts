import { is, only, type Part } from '../grammar/meaning.ts';
import type { Action, Request } from '../request.ts';

export interface Details {
  fields: Partial<Request>;
  used: Part[];
}

/** The text as typed, from one token up to another. */
export type Quote = (start: number, end: number) => string;

/** «В кафе на Тверской» is one place. A second one elsewhere in the phrase stays unused. */
function settlePlace(parts: readonly Part[], quote: Quote): Details {
  const [first, ...others] = only(parts, 'place');
  if (!first) return { fields: {}, used: [] };
  const used = [first];
  for (const part of others) if (part.start === used.at(-1)?.end) used.push(part);
  const place = quote(first.start + first.skip, used.at(-1)?.end ?? first.end).replace(/^["«“„]([^"»”]*)["»”“]$/, '$1');
  return { fields: { place }, used };
}

function settleTitle(parts: readonly Part[], action: Action, quote: Quote): Details {
  const used = action === 'send' ? only(parts, 'file', 'topic') : only(parts, 'title', 'topic');
  const named = used.filter((part) => !is(part, 'file') || part.named);
  const title = named.map(({ start, end }) => quote(start, end)).join(' ');
  return { fields: title ? { title } : {}, used };
}

function settleLength(parts: readonly Part[], action: Action): Details {
  const [first, ...others] = only(parts, 'length');
  if (!first) return { fields: {}, used: [] };
  const used = [first, ...others.filter(({ minutes }) => minutes === first.minutes)];
  return { fields: action === 'arrived' ? { lateMinutes: first.minutes } : { minutes: first.minutes }, used };
}

/** The length, place and title, where the action has a use for them. */
export function settleDetails(parts: readonly Part[], action: Action, quote: Quote): Details[] {
  if (action === 'revoke') return [];
  const wanted = parts.filter((part) => !part.negation);
  const title = settleTitle(wanted, action, quote);
  return action === 'send' ? [title] : [title, settleLength(wanted, action), settlePlace(wanted, quote)];
}
