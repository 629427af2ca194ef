import { is, type Part } from './meaning.ts';
import { type Scene, words } from './readers.ts';

const readOpening = words(
  '(to )?(discuss|go (over|through)|talk (about|through|over)|catch up (on|about)|chat about|work on)|to (review|plan|prepare|sign|finali[sz]e|finish|sort out|look at)|about|regarding|re( ,)?|обсудить|обсудим|(для )?обсуждени[яе]|по (поводу|вопросу|теме)|на тему|насчет|про|об?|по(?= (проект|работ|бюджет|договор|ремонт|диплом|отчет))',
);
const readArticle = words('the|a|our|my|his|her|their|this|that|new|наш~|нов~|эт(от|у|и)');
const readLeadIn = words('an|min|minute|hour|quick|short');
const readMeeting = words('meeting|appointment|встреч[ауи]');

/** The end of the run of words from `index` on that mean nothing else. Capitals end it: they may be unknown names. */
function endOfFreeWords(scene: Scene, index: number, read: (index: number) => Part): number {
  let at = index;
  for (let token = scene.tokens[at]; token && at < index + 4; token = scene.tokens[++at]) {
    const isNumber = /^\d/.test(token.word) && scene.tokens[at - 1]?.end !== token.start;
    if (isNumber || (token.capital && at > index) || !is(read(at), 'unknown', 'file')) break;
  }
  return at;
}

function skipArticles(scene: Scene, index: number): number {
  const article = readArticle(scene, index);
  return article ? skipArticles(scene, article.end) : index;
}

/** What a meeting is about: "to discuss the budget", «по поводу ремонта». */
export function readTopic(scene: Scene, index: number, read: (index: number) => Part): Part | undefined {
  const opening = readOpening(scene, index);
  if (!opening) return undefined;
  const first = skipArticles(scene, opening.end);
  const end = endOfFreeWords(scene, first, read);
  return end > first ? { kind: 'topic', start: index, end } : undefined;
}

/** A file or a meeting with words that describe it: "the signed contract", «квартальный отчёт», "a budget meeting". */
export function readDescribed(scene: Scene, index: number, read: (index: number) => Part): Part | undefined {
  const token = scene.tokens[index];
  const followsArticle = index > 0 && (readArticle(scene, index - 1) ?? readLeadIn(scene, index - 1));
  const isAdjective = /(ый|ий|ую|ые|ое)$/.test(token?.word ?? '') && !token?.capital;
  if (!is(read(index), 'unknown') || !(followsArticle || isAdjective)) return undefined;
  const end = endOfFreeWords(scene, index, read);
  const [last, next] = [read(end - 1), read(end)];
  if (end === index) return undefined;
  if (is(last, 'file')) return { kind: 'file', named: true, start: index, end };
  if (is(next, 'title')) return { ...next, start: index };
  return readMeeting(scene, end) && { kind: 'title', start: index, end: end + 1 };
}
