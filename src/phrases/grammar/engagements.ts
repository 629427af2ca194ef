import { is, type Part, TIMES } from './meaning.ts';
import { type Scene, words } from './readers.ts';

// "Can I have lunch" and "how about we have a call" ask for one.
const readHaving = words(
  '((?<!(can|could|shall|should|may|might|do|does|will|would|and) )(i|he|she|they)|(?<=^|(,|but|because) )we) (already |also |still )?(have|has|had|got)( got)?|' +
    'has( got)?|(?<=^|, )got|there (is|are)|(?<!(давай~|можно|лучше) )у (меня|нас|него|нее|них)',
);
const readCommitment = words('something|stuff|things?|work|gym|дела|работа|зал');
const readFreedom = words('to|time|been|with|for|со?|время|времени|возможность');
// «У меня в студии» is a place.
const readWhere = words('(?<= (в|во|на) )\\S+');
const readWorking = words('works(?! for (me|us) )|is working');

/** Whether what someone has, from `index` on, takes up their time: a meeting does, and a free hour does not. */
function takesTime(scene: Scene, index: number, read: (index: number) => Part): boolean {
  if (index >= scene.tokens.length || readFreedom(scene, index)) return false;
  const part = read(index);
  if (readCommitment(scene, index)) return true;
  if (is(part, 'unknown')) return !readWhere(scene, index);
  if (is(part, 'meeting', 'title')) return true;
  const followsArticle = /^an?$/.test(scene.tokens[index - 1]?.word ?? '');
  if (is(part, 'clock') && followsArticle) return true;
  if (is(part, 'length')) return is(read(part.end), 'meeting', 'title');
  return is(part, 'filler', ...TIMES) && takesTime(scene, part.end, read);
}

/** The opening of a remark such as "I have a meeting at 3", «у Бориса утром созвон» or "Boris works on Friday". */
export function readEngagement(
  scene: Scene,
  index: number,
  read: (index: number) => Part,
  previous: Part | undefined,
): Part | undefined {
  const busy = (end: number): Part => ({ kind: 'busy', start: index, end });
  const working = is(previous, 'person') && readWorking(scene, index);
  if (working) return is(read(index), 'search') ? undefined : busy(working.end);
  const having = readHaving(scene, index);
  if (having) return takesTime(scene, having.end, read) ? busy(having.end) : undefined;
  if (scene.tokens[index]?.word !== 'у' || (previous && !is(previous, 'pause', ...TIMES))) return undefined;
  const owner = read(index + 1);
  return is(owner, 'person') && takesTime(scene, owner.end, read) ? busy(index + 1) : undefined;
}
