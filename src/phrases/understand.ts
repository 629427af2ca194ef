import { hints } from './grammar/hints.ts';
import { is, only, type Part } from './grammar/meaning.ts';
import { readParts } from './grammar/parts.ts';
import { createDirectory } from './names/directory.ts';
import type { Context, Question, Request } from './request.ts';
import { settleAction } from './settle/action.ts';
import { type Quote, settleDetails } from './settle/details.ts';
import { attachModifiers } from './settle/modifiers.ts';
import { settlePeople } from './settle/people.ts';
import { includeToday, rereadRanges, rereadTwelve } from './settle/rereading.ts';
import { settleTiming, type Timing, todayOf } from './settle/timing.ts';
import { isPunctuation, type Token, tokenize } from './words/tokens.ts';

/** In UTF-16 code units, as `maxlength` counts. Anything longer is `unclear` without being read. */
export const MAX_PHRASE_LENGTH = 500;

/** The words of the parts, as typed: "3pm" and "don't" are two tokens each, but one word. */
function typedWords(parts: readonly Part[], tokens: readonly Token[], text: string): string[] {
  const spans: [number, number][] = [];
  for (const token of parts.flatMap(({ start, end }) => tokens.slice(start, end))) {
    if (isPunctuation(token)) continue;
    const last = spans.at(-1);
    if (last && token.start <= last[1]) last[1] = token.end;
    else spans.push([token.start, token.end]);
  }
  return spans.map(([start, end]) => text.slice(start, end));
}

/** A time's question names "seven", without the "at". */
function withoutPreposition({ start, end }: Part, tokens: readonly Token[]): [number, number] {
  return [hints('preposition', tokens.slice(start, start + 1)) ? start + 1 : start, end];
}

/** Turns an English or Russian phrase into a request. Whatever it makes no use of is listed in `unparsed`. */
export function understand(phrase: string, context: Context): Request {
  if (phrase.length > MAX_PHRASE_LENGTH) return { action: 'unclear', people: [], unparsed: [phrase], questions: [] };
  const text = phrase.normalize('NFC');
  const tokens = tokenize(text);
  const quote: Quote = (start, end) => text.slice(tokens[start]?.start, tokens[end - 1]?.end);
  const today = todayOf(context);
  const read = readParts(tokens, createDirectory(context.people), today);
  const tied = rereadTwelve(rereadRanges(attachModifiers(read, tokens)));

  const verb = settleAction(tied, tokens);
  const parts = verb.action === 'cancel' ? includeToday(tied, today) : tied;
  const guests = settlePeople(parts, verb.action, tokens);
  const details = settleDetails(parts, verb.action, quote);
  const hasTiming = ['find', 'cancel', 'unclear'].includes(verb.action);
  const timing: Timing = hasTiming ? settleTiming(parts, context) : { fields: {}, used: [] };
  const isExact = timing.fields.at !== undefined || timing.doubt !== undefined;
  const action = verb.action === 'find' && isExact ? 'propose' : verb.action;
  const meal = only(parts, 'title').find((title) => title.meal && !title.negation)?.meal;

  const questions = guests.doubts.map(({ start, end, options }): Question => ({
    about: 'person',
    word: quote(start, end),
    options,
  }));
  const [doubtfulTime] = timing.doubt?.parts ?? [];
  if (timing.doubt && doubtfulTime) {
    questions.push({
      about: 'time',
      word: quote(...withoutPreposition(doubtfulTime, tokens)),
      options: timing.doubt.options,
    });
  }

  const used = [verb, guests, timing, ...details].flatMap((settled) => settled.used);
  const accounted = new Set([
    ...used.flatMap((part) => [part, part.negation, part.link]),
    ...guests.doubts,
    doubtfulTime,
  ]);
  const unused = parts.filter((part) => !accounted.has(part) && !is(part, 'pause', 'and', 'wish'));
  return {
    action,
    people: guests.people,
    ...(action === 'find' && meal && { window: [...meal] }),
    ...details.reduce((fields, settled) => ({ ...fields, ...settled.fields }), timing.fields),
    unparsed: [...typedWords(unused, tokens, text), ...questions.map(({ word }) => word)],
    questions,
  };
}
