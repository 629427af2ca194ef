import snowball from 'snowball-stemmers';

const english = snowball.newStemmer('english');
const russian = snowball.newStemmer('russian');

/** Letters and digits part, so that "256GB" and "256 GB" are the same two words. */
const WORD = /\d+(?:[.,]\d+)?|\p{L}[\p{L}\p{M}]*/gu;
const LONGEST_STEMMED = 40;
const MOST_REMEMBERED = 200_000;

const SMALL_WORDS = new Set(
  `a an and are as at be by did do does for from how in is it my of on or that the to was were what when where which who why with
   а бы был была были было в во где для до же за и из или к как какая какие каким какого какое какой когда кто ли на о об от по при с со у чем что чтобы это`.split(
    /\s+/,
  ),
);

const UNITS = new Map(
  Object.entries({ гб: 'gb', тб: 'tb', мб: 'mb', кг: 'kg', мл: 'ml', мм: 'mm', см: 'cm', мач: 'mah', гц: 'hz' }),
);

export const isNumber = (term: string): boolean => /^\d/.test(term);

/** One pass gives "дива" for "диван" and "диван" for "диванов". They meet when it is repeated. */
function russianStem(word: string): string {
  const stem = russian.stem(word);
  return stem === word || stem.length < 5 ? stem : russianStem(stem);
}

const stems = new Map<string, string>();

function termFor(word: string): string {
  if (isNumber(word)) return word.replace(',', '.');
  if (word.length > LONGEST_STEMMED) return word;
  let stem = UNITS.get(word) ?? stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MOST_REMEMBERED) stems.clear();
    stems.set(word, (stem = /[а-я]/.test(word) ? russianStem(word) : english.stem(word)));
  }
  return stem;
}

const fold = (text: string): string =>
  text
    .replace(/[™®©]/g, ' ')
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ё', 'е')
    .replace(/[a-zà-ž]+/g, (latin) => latin.normalize('NFD'))
    .replace(/[\u0300-\u036f\u00ad]|['’]s\b/g, '')
    .replace(/(?<=\d ?)[x×х*](?= ?\d)/g, ' ');

export interface Terms {
  words: string[];
  /** Each number with its neighbour, which tells "8 GB, 256 SSD" from "256 GB". */
  pairs: string[];
}

export function termsOf(text: string): Terms {
  const written = fold(text).match(WORD) ?? [];
  // A letter before a number is a model, as in "A 54".
  const kept = written.filter(
    (word, at) => !SMALL_WORDS.has(word) || (word === 'a' && isNumber(written[at + 1] ?? '')),
  );
  const words = kept.map(termFor);
  const pairs = words.flatMap((word, at) => {
    const next = words[at + 1];
    return next && (isNumber(word) || isNumber(next)) ? [`${word} ${next}`] : [];
  });
  return { words, pairs };
}
