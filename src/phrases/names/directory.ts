import type { Person } from '../request.ts';
import { isPunctuation, type Token, tokenize } from '../words/tokens.ts';
import { nominativesOf } from './cases.ts';
import { soundOf } from './sound.ts';
import { type Form, formOf, variantsOf } from './variants.ts';

interface NameWord extends Form {
  variants: Form[];
}

interface Entry {
  person: Person;
  /** The words of every name that the person is listed under, so that a nickname and a surname go together. */
  words: NameWord[];
  /** Sounds that make up a whole name of someone who is listed twice. */
  nicknames: string[];
}

export type Directory = readonly Entry[];

export interface NameMatch {
  /** More than one if the name is ambiguous. */
  options: Person[];
  end: number;
  /** Spelled just as the first word of the name, with no ending and in the same alphabet. */
  literal: boolean;
  /** Matched only without its Russian case ending. */
  inflected: boolean;
}

function wordsOf(name: string): NameWord[] {
  const tokens = tokenize(name.normalize('NFC')).filter((token) => !isPunctuation(token));
  return tokens.map(({ word }) => ({ ...formOf(word), variants: variantsOf(soundOf(word)) }));
}

export function createDirectory(people: readonly Person[]): Directory {
  const listed = new Map<string, { person: Person; names: NameWord[][] }>();
  for (const { id, name } of people) {
    const entry = listed.get(id) ?? { person: { id, name }, names: [] };
    entry.names.push(wordsOf(name));
    listed.set(id, entry);
  }
  return [...listed.values()].map(({ person, names }) => ({
    person,
    words: names.flat(),
    nicknames: names.flatMap((words) => (names.length > 1 && words.length === 1 ? words.map((w) => w.sound) : [])),
  }));
}

const LONGEST_NAME = 5;
const isPatronymic = (word: string): boolean => /^[а-я]{2,}([ое]в|ьи)(ич|н|ч)(а|у|ем|е|ы|ой)?$/.test(word);

function fit(entry: Entry, said: { word: string; sounds: string[] }[]): { length: number; closeness: number } {
  let unused = entry.words;
  let length = 0;
  let closeness = 0;
  for (const { word, sounds } of said) {
    const same = unused.find(({ sound }) => sounds.includes(sound));
    const isInitial = length > 0 && /^[^aiавикосуя]$/.test(word);
    const found =
      same ??
      unused.find(({ variants }) => variants.some(({ sound }) => sounds.includes(sound))) ??
      unused.find(({ sound }) => isInitial && sound.startsWith(soundOf(word)));
    if (!found && !(length === 1 && isPatronymic(word))) break;
    if (same) closeness += entry.nicknames.includes(same.sound) ? 2 : 1;
    unused = unused.filter((other) => other !== found);
    length++;
  }
  return { length, closeness };
}

/** «Анне» sounds like Anne, so only a Russian spelling can show that a word has no ending. */
function isInflected(words: NameWord[], [asSaid, ...nominatives]: string[]): boolean {
  const forms = words.flatMap((word) => [word, ...word.variants]);
  return (
    forms.some(({ sound }) => nominatives.includes(sound)) &&
    !forms.some(({ word, sound }) => sound === asSaid && /[а-я]/.test(word))
  );
}

/** The people best named from `index` on: by more words, then by a nickname, then by the name and not a diminutive. */
export function matchName(directory: Directory, tokens: readonly Token[], index: number): NameMatch | undefined {
  const said = tokens
    .slice(index, index + LONGEST_NAME)
    .map(({ word }) => ({ word, sounds: nominativesOf(word).map(soundOf) }));
  const fits = directory.map((entry) => ({ entry, ...fit(entry, said) })).filter(({ length }) => length > 0);
  const [best] = fits.toSorted((a, b) => b.length - a.length || b.closeness - a.closeness);
  if (!best) return undefined;
  const tied = fits.filter(({ length, closeness }) => length === best.length && closeness === best.closeness);
  return {
    options: tied.map(({ entry }) => entry.person),
    end: index + best.length,
    literal: tied.some(({ entry }) => entry.words[0]?.word === said[0]?.word),
    inflected: isInflected(
      tied.flatMap(({ entry }) => entry.words),
      said[0]?.sounds ?? [],
    ),
  };
}
