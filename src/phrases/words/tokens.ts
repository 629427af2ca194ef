import { joinTens } from './numbers.ts';
import { lowerCase, spellOut } from './spelling.ts';

export interface Token {
  /** What the grammar sees: lower case, numbers in digits, "," for any pause and "-" for any dash. */
  word: string;
  typed: string;
  /** Where `typed` lies in the text. The words of one contraction share a place. */
  start: number;
  end: number;
  capital: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`[\p{L}\d_-]+\.(pdf|docx?|xlsx?|pptx?|txt|csv|zip|jpe?g|png|heic|mp[34]|mov|ics)(?![\p{L}\d])`,
    '->',
    String.raw`\d{4}-\d\d-\d\d`,
    String.raw`\d+-?(st|nd|rd|th|о?го|о?е|о?му)(?!\p{L})`,
    String.raw`\d+,(5|25|75)(?![\d:])|\d+([:./]\d+)*`,
    String.raw`[ap][. ]m\b\.?|w/o\b|w/`,
    String.raw`\p{L}[\p{L}\p{M}]*(['’ʼ\x60]\p{L}+|(?<=s)['’])*`,
    // Other marks and emoji are decoration, but these could change the meaning.
    String.raw`[-–—,.;:!?…()\n"«»“”„@&+/~<>≠%$€₽½❌🚫⛔👎\p{N}]`,
  ].join('|'),
  'giu',
);

const ABBREVIATION =
  /^(mon|tues?|wed|thur?s?|fri|jan|feb|apr|aug|sept?|oct|nov|dec|dr|ms|prof|mrs?|st|след|сл|ул|м|янв|февр?)$/i;
const RANGE_END = /^(\d|noon|mon|tue|wed|thu|fri|sat|sun|пн|вт|ср|чт|чет|пт|пят|сб|суб|вс|вос|завтра|послезавтра)/i;

function wordsOf(typed: string): string[] {
  if (/^[-–—]$/.test(typed)) return ['-'];
  if (/^[,.;:!?…()\n]$/.test(typed)) return [','];
  if (/^["«»“”„]$/.test(typed)) return ['"'];
  return spellOut(lowerCase(typed).replace(/^w\/$/, 'w').replace('w/o', 'without'));
}

/** The hyphen of "half-hour" and the full stop of "Jan." separate nothing, unlike the dash of "Mon-Wed". */
function isInsideWords(text: string, at: number, previous: Token | undefined): boolean {
  if (previous?.end !== at) return false;
  if (text[at] === '.') return ABBREVIATION.test(previous.typed);
  const rest = text.slice(at + 1);
  return text[at] === '-' && /^\p{L}/u.test(rest) && (!RANGE_END.test(rest) || /^(пол|mid)$/.test(previous.word));
}

function joinNumberWords(tokens: Token[], text: string): Token[] {
  const joined: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    const tens = joined.at(-1);
    const word = tens && !/\d/.test(tens.typed + token.typed) && joinTens(tens.word, token.word);
    // «без двадцати пять» is 4:40, while «без двадцати пяти шесть» is 5:35.
    const isHour = joined.at(-2)?.word === 'без' && !/^(\d|мин|час$)/.test(tokens[index + 1]?.word ?? '');
    if (!word || isHour) joined.push(token);
    else joined[joined.length - 1] = { ...tens, word, end: token.end, typed: text.slice(tens.start, token.end) };
  }
  return joined;
}

export function tokenize(text: string): Token[] {
  const capitalsMatter = text !== text.toUpperCase();
  const tokens: Token[] = [];
  for (const { 0: typed, index: start } of text.matchAll(TOKEN)) {
    if (isInsideWords(text, start, tokens.at(-1))) continue;
    const capital = capitalsMatter && /^\p{Lu}/u.test(typed);
    for (const word of wordsOf(typed)) tokens.push({ word, typed, start, end: start + typed.length, capital });
  }
  return joinNumberWords(tokens, text);
}

export const isPunctuation = (token: Token): boolean => /^[-,"]$/.test(token.word);
export const isPossessive = (token: Token | undefined): boolean => /['’ʼ`]s?$/i.test(token?.typed ?? '');
