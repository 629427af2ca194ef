import { type Directory, matchName, type NameMatch } from '../names/directory.ts';
import type { Token } from '../words/tokens.ts';
import { correct } from '../words/typos.ts';
import { readExceptingBut } from './but.ts';
import { readDays } from './days.ts';
import { readEngagement } from './engagements.ts';
import { readGreeting } from './greetings.ts';
import { readLengths } from './lengths.ts';
import { type Meaning, only, type Part } from './meaning.ts';
import { readFixedPlace, readPlace } from './places.ts';
import { createScene, longest, type Reading, type Scene } from './readers.ts';
import { markRoles } from './roles.ts';
import { readSmallWords } from './small-words.ts';
import { readSubjects } from './subjects.ts';
import { readTimes } from './times.ts';
import { readDescribed, readTopic } from './topics.ts';
import { readVerbs } from './verbs.ts';

// The order settles ties.
const readKnown = longest(
  readLengths,
  readDays,
  readTimes,
  readFixedPlace,
  readSubjects,
  readVerbs,
  readSmallWords,
  readGreeting,
  readExceptingBut,
);

const wordAt = (tokens: readonly Token[], index: number): string => tokens[index]?.word ?? '';
const followsWith = (tokens: readonly Token[], index: number): boolean =>
  /^(with|and|со?|и)$/.test(wordAt(tokens, index - 1));

/** Will, May and Марта are also everyday words. */
function nameWins({ tokens }: Scene, index: number, name: NameMatch, known: Reading<Meaning> | undefined): boolean {
  // The "will" of "I'll".
  if (tokens[index - 1]?.start === tokens[index]?.start) return false;
  if (!known || name.end !== known.end) return name.end > (known?.end ?? index);
  if (/^(the|an?|my|dr|mrs?|ms|prof|i)$/.test(wordAt(tokens, index)) && name.end === index + 1) return false;
  const opensClause = index === 0 || wordAt(tokens, index - 1) === ',';
  if (tokens[index]?.capital && !opensClause && known.value.kind !== 'days') return true;
  if (!name.literal) return false;
  const isVerb =
    /^(i|we|you)$/.test(wordAt(tokens, index + 1)) || /^(i|we|you|that|it)$/.test(wordAt(tokens, index - 1));
  return followsWith(tokens, index) || !isVerb;
}

function split(scene: Scene, directory: Directory): Part[] {
  const cache: Part[] = [];
  const readPlain = (start: number): Part => {
    const known = readKnown(scene, start);
    // «С May» is with her, and not from that month on.
    if (
      known?.value.kind === 'days' &&
      followsWith(scene.tokens, start + 1) &&
      matchName(directory, scene.tokens, start + 1)?.literal
    ) {
      return { kind: 'filler', start, end: start + 1 };
    }
    const name = matchName(directory, scene.tokens, start);
    if (name && nameWins(scene, start, name, known))
      return { kind: 'person', options: name.options, inflected: name.inflected, start, end: name.end };
    return { ...(known?.value ?? { kind: 'unknown' }), start, end: known?.end ?? start + 1 };
  };
  const read = (start: number): Part => (cache[start] ??= readPlain(start));

  const parts: Part[] = [];
  for (let index = 0; index < scene.tokens.length;) {
    const open = readPlace(scene, index, read) ?? readTopic(scene, index, read) ?? readDescribed(scene, index, read);
    const part =
      readEngagement(scene, index, read, parts.at(-1)) ?? (open && open.end > read(index).end ? open : read(index));
    parts.push(part);
    index = part.end;
  }
  return parts;
}

/** Splits a phrase into parts, so that every token lies in exactly one. */
export function readParts(tokens: readonly Token[], directory: Directory, today: number): Part[] {
  const scene = createScene(tokens, today);
  const parts = split(scene, directory);
  // Words inside a place or a title are corrected too, lest "on Firday" pass for a street.
  const doubtful = only(parts, 'unknown', 'place', 'topic', 'title');
  const corrected = tokens.map((token, index) => {
    // After "with", Frida is a stranger and not a Friday.
    const isDoubtful = doubtful.some(({ start, end }) => start <= index && index < end) && !followsWith(tokens, index);
    const word = isDoubtful && !readKnown(scene, index) ? correct(token.word) : undefined;
    return word && word !== token.word ? { ...token, word } : token;
  });
  const isAsTyped = corrected.every((token, index) => token === tokens[index]);
  return markRoles(isAsTyped ? parts : split(createScene(corrected, today), directory), corrected);
}
