import { readDate } from './dates.ts';
import { readDays } from './days.ts';
import type { Cue, Meaning } from './meaning.ts';
import { after, longest, map, maybeAfter, type Reader, type Scene, words } from './readers.ts';
import { readSmallWords } from './small-words.ts';
import { readTimes } from './times.ts';
import { readVerbs } from './verbs.ts';

const readBut = words('but');
const followsAny = words(
  '(?<=(^| )(any(time|day|thing)?|all (\\S+ )?(week|days?|month)|every|whenever|whatever|whichever)( \\S+){0,8} )but',
);
const followsNot = words('(?<=(^| )not( \\S+){1,4} )but');
const readLimit = words('not?|after|before|by|from|until|between|early|late|later');
const readBareTime = maybeAfter('the|(on|for)( the)?', longest(readDays, readTimes));
const readDay = maybeAfter('on|for', readDate);
const readTimeOfDay = maybeAfter('in( the)?', readTimes);
const readVerdict = words('is|are|works?|would|will|does|suits?|only|i');
const readPreference = words(
  'only|(is|are|works?|suits?( me| us)?|(would|will) \\S+)( \\S+)? (best|better|ideal|prefer\\S+)',
);
const readRefusal = longest(
  words('i have'),
  maybeAfter(
    'i',
    map(longest(readSmallWords, readVerbs), ({ kind }) => ['unable', 'busy', 'miss'].includes(kind) || undefined),
  ),
);
const followsAnyDay = words('(?<=any ?day( (?!any)\\S+){0,8} )but');
const followsClause = words('(?<=(,|fine|ok|okay|good|works?|suits?|do)( for)?( me| us)? )but');

const readNextItem = after('or|and', readBareTime);

function endOfList(scene: Scene, index: number): number {
  const next = readNextItem(scene, index);
  return next ? endOfList(scene, next.end) : index;
}

/** "Any day but Friday" leaves Friday out, while the "but" of "next week but Friday is best" only opens a clause. */
export const readExceptingBut: Reader<Meaning> = (scene, index) => {
  const but = readBut(scene, index);
  if (!but) return undefined;
  const as = (kind: Cue) => ({ value: { kind }, end: but.end });
  const bare = readBareTime(scene, but.end);
  const time = bare ?? readTimeOfDay(scene, but.end);
  if (!time || readLimit(scene, but.end) || followsNot(scene, index)) return as('pause');
  const end = endOfList(scene, time.end);
  const hasVerdict = readVerdict(scene, end);
  if (followsAny(scene, index)) {
    if (hasVerdict && (readPreference(scene, end) || readRefusal(scene, end))) return as('pause');
    // "Is fine" is said of "any day but Friday" as a whole. "Any day works but Friday is fine"
    // and "any day but mornings are fine" may be two clauses.
    const mayBeClause = followsClause(scene, index) || (followsAnyDay(scene, index) && time.value.kind !== 'days');
    return as(bare && !(hasVerdict && mayBeClause) ? 'not' : 'busy');
  }
  if (hasVerdict) return as('pause');
  // With no "any", a day could be the one that is wanted or the one that is not.
  return as(readDay(scene, but.end) ? 'busy' : 'pause');
};
