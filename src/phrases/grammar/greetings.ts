import type { Meaning } from './meaning.ts';
import { longest, type Reader, words } from './readers.ts';
import { readVerbs } from './verbs.ts';

const readFullGreeting = words(
  'good (morning|afternoon|evening)|добр~ (утр[оа]|день|дня|вечера?)|(утро|день|вечер) добр~|с добрым утром',
);
const readShortGreeting = words(
  '(?<=^((hi|hey|hello|привет) (, )?)?)(morning|afternoon|evening|утро|вечер)( parley| all| mate| there)? (,|-)',
);
const readSentenceStart = longest<unknown>(
  readVerbs,
  words('can|could|please|i|we|would|hope|lets|need|any|можешь|пожалуйста|мне|надо|нужно|давай'),
);

/** "Morning!" greets, while the first word of "Morning, Boris, tomorrow" could as well be the time. */
export const readGreeting: Reader<Meaning> = (scene, index) => {
  const full = readFullGreeting(scene, index);
  if (full) return { value: { kind: 'filler' }, end: full.end };
  const short = readShortGreeting(scene, index);
  if (!short) return undefined;
  const greets = scene.tokens[short.end - 1]?.typed === '!' || readSentenceStart(scene, short.end);
  return { value: { kind: greets ? 'filler' : 'stray' }, end: short.end };
};
