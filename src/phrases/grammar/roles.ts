import { isPossessive, type Token } from '../words/tokens.ts';
import { is, type Part, type Role, TIMES } from './meaning.ts';
import { wholeWord } from './readers.ts';

const RELATION = wholeWord(
  'm[uo]m(my)?|mother|dad(dy)?|father|parents|wife|husband|brother|sister|son|daughter|gran(ny|dma|dpa|dad)|(girl|boy)?friends?|colleagues?|coworkers?|boss|client|partner|assistant|team|family|' +
    'мам~|мат(ь|ери|ерью)|пап([аыеу]|ой|очк~)|отец|отц~|родител~|жен([аыеу]|ой)|муж(а|у|ем)?|брат(а|у|ом)?|сестр~|сын~|доч~|бабу~|дед~|друг(а|у|ом)?|друзь~|подруг~|коллег~|начальни~|ассистент~',
);
export const ANOTHERS = wholeWord('his|her|their|your|его|ее|их|тво~|ваш~');

const PREPOSITIONS: [Role, RegExp][] = [
  [
    'aside',
    wholeWord('about|regarding|re|discuss(ing)?|before|after|про|об?|насчет|поводу|обсуди~|вместо|до|после|перед'),
  ],
  ['source', wholeWord('from|от')],
  ['secondary', wholeWord('for|для|за')],
  ['company', wholeWord('with|со?')],
  ['recipient', wholeWord('to')],
];
const BEFORE_NAME = wholeWord(
  'my|our|mrs?|ms|dr|prof|friend|colleague|boss|мо[ейия]~|господин~|госпож~|коллег~|друг~|подруг~',
);

const ALSO = wholeWord('too|тоже');
const MINE = wholeWord('(мо|сво|наш)его');
const FELLOW = wholeWord('коллегу|друга');
const MALE_OBJECT = wholeWord('коллегу|друга|брата|сына|мужа|отца|папу|деда|дедушку|начальника|ассистента');

interface Spot {
  parts: readonly Part[];
  tokens: readonly Token[];
  index: number;
}

const firstWord = (part: Part | undefined, tokens: readonly Token[]): string =>
  (part && tokens[part.start]?.word) ?? '';

/** «Юлии» and «Любови» are both genitive and dative. */
function casesOf({ inflected, start }: Part<'person'>, tokens: readonly Token[]) {
  const word = tokens[start]?.word ?? '';
  return {
    genitive: /[ыи]$/.test(word) || (inflected && /[ая]$/.test(word)),
    dative: /(ии|ови)$/.test(word) || (inflected && /[уюе]$/.test(word)),
  };
}

/**
 * «Позови коллегу Бориса» is my colleague Boris or Boris's colleague, since a man's accusative is also his genitive.
 * «Моего» settles it, and without it only a friend or a colleague is likely to be the man himself.
 */
function apposition({ parts, tokens, index }: Spot): 'sure' | 'likely' | undefined {
  const person = parts[index];
  const relation = firstWord(parts[index - 1], tokens);
  if (!is(person, 'person') || !/[ая]$/.test(firstWord(person, tokens)) || !MALE_OBJECT.test(relation))
    return undefined;
  const lead = parts.slice(0, index - 1).findLast((part) => !is(part, 'filler', ...TIMES));
  if (!person.inflected || !is(lead, 'meet', 'tell', 'and')) return undefined;
  if (MINE.test(firstWord(parts[index - 2], tokens))) return 'sure';
  return FELLOW.test(relation) ? 'likely' : undefined;
}

/** The part that belongs to the person at `index`: "Anna's mum", "a photo of Anna", «договор Анны». */
function belonging({ parts, tokens, index }: Spot): Part | undefined {
  const [previous, person] = [parts[index - 1], parts[index]];
  if (!is(person, 'person') || apposition({ parts, tokens, index })) return undefined;
  if (firstWord(previous, tokens) === 'of') return parts[index - 2];
  if (isPossessive(tokens[person.end - 1])) return parts[index + 1];
  const { genitive, dative } = casesOf(person, tokens);
  const isRelation = RELATION.test(tokens[person.start - 1]?.word ?? '');
  return genitive && (isRelation || (!dative && is(previous, 'file', 'title', 'topic', 'place', 'unknown')))
    ? previous
    : undefined;
}

function roleByOwnership(spot: Spot, person: Part<'person'>): Role | undefined {
  const { parts, tokens, index } = spot;
  const isRelation = RELATION.test(firstWord(person, tokens));
  if (isRelation && ANOTHERS.test(firstWord(parts[index - 1], tokens))) return 'aside';
  if ([-1, 1, 2].some((step) => belonging({ ...spot, index: index + step }) === person)) return 'aside';
  const owned = belonging(spot);
  if (!owned) return undefined;
  return is(owned, 'file', 'person') || RELATION.test(tokens[owned.end - 1]?.word ?? '') ? 'aside' : 'secondary';
}

function roleByLeadIn({ parts, tokens, index }: Spot): Role | undefined {
  const lead = parts
    .slice(0, index)
    .findLast((part) => !is(part, 'filler') || !BEFORE_NAME.test(firstWord(part, tokens)));
  if (is(lead, 'tell')) return 'told';
  // The "about" of "how about Boris" belongs to the verb.
  if (!is(lead, 'filler', 'unknown', 'stray')) return undefined;
  const role = PREPOSITIONS.find(([, words]) => words.test(firstWord(lead, tokens)))?.[0];
  // "Time for Boris with Anna" is for both, unlike "meet Boris for Anna".
  return role === 'secondary' && !parts.slice(0, index).some((part) => is(part, 'person')) ? undefined : role;
}

/** The role that the next name of a list shares: "about Anna and Kate", «фото Анны и Кати», but not "Anna's mum and Kate". */
function sharedRole(spot: Spot, person: Part<'person'>, listed: Role | undefined): Role | undefined {
  const [previous, next] = [spot.parts[spot.index - 1], spot.parts[spot.index + 1]];
  const owned = belonging(spot);
  const { genitive, dative } = casesOf(person, spot.tokens);
  // In «Борису договор, и Марии» there is no name for «Марии» to share a genitive with.
  const isAdded = is(previous, 'and') && !is(spot.parts[spot.index - 2], 'person');
  const receives = dative && (!genitive || isAdded || is(next, 'send'));
  const isAlso = isAdded && ALSO.test(firstWord(next, spot.tokens));
  const byCase = receives || isAlso ? 'recipient' : undefined;
  // After "and" the ending may be an accusative: «позови Бориса и Анну».
  const unmarked = is(previous, 'and')
    ? (listed ?? byCase)
    : (byCase ?? (is(previous, 'pause', 'or') ? listed : undefined));
  return roleByLeadIn(spot) ?? (owned && owned.start < person.start ? roleByOwnership(spot, person) : unmarked);
}

/** «С Борисом и его коллегой» names a guest whom I do not know, where «коллегой» is otherwise a filler. */
function isStranger({ parts, tokens, index }: Spot): boolean {
  const [previous, part, next] = [parts[index - 1], parts[index], parts[index + 1]];
  return (
    is(part, 'filler') &&
    RELATION.test(firstWord(part, tokens)) &&
    is(previous, 'pronoun', 'and') &&
    !is(next, 'person')
  );
}

/** Says of each person why they are named. */
export function markRoles(parts: readonly Part[], tokens: readonly Token[]): Part[] {
  let listed: Role | undefined;
  return parts.map((part, index) => {
    const spot = { parts, tokens, index };
    if (!is(part, 'person')) {
      if (!is(part, 'and', 'or', 'pause')) listed = undefined;
      const describes = apposition({ ...spot, index: index + 1 });
      if (describes === 'sure') return { ...part, kind: 'filler' };
      return describes || isStranger(spot) ? { ...part, kind: 'stray' } : part;
    }
    listed = sharedRole(spot, part, listed);
    const role = listed === 'aside' || listed === 'source' ? listed : (roleByOwnership(spot, part) ?? listed);
    return role ? { ...part, role } : part;
  });
}
