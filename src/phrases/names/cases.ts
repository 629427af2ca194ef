/** A case ending, and the endings that the nominative may have in its place. */
const ENDINGS = Object.entries({
  а: [''],
  я: ['й', 'ь'],
  у: ['', 'а'],
  ю: ['й', 'ь', 'я'],
  е: ['', 'а', 'я', 'й', 'ь'],
  и: ['а', 'я', 'ь'],
  ы: ['а'],
  ом: [''],
  ем: ['', 'й', 'ь'],
  ой: ['а', 'ая'],
  ою: ['а'],
  ей: ['а', 'я'],
  ью: ['ь'],
  ую: ['ая'],
  ым: ['', 'ый', 'ой'],
  им: ['ий'],
  ого: ['ий', 'ый', 'ой'],
  ому: ['ий', 'ый', 'ой'],
});

const restoreVowel = (stem: string): string =>
  stem
    .replace(/^льв$/, 'лев')
    .replace(/^павл$/, 'павел')
    .replace(/([нш])к$/, '$1ок');

/** The word itself, and every nominative that it could be a Russian case of. Most are not names, and match nobody. */
export function nominativesOf(word: string): string[] {
  const forms = ENDINGS.flatMap(([ending, nominatives]) => {
    const stem = word.slice(0, -ending.length);
    if (!word.endsWith(ending) || stem.length < 2) return [];
    return nominatives.flatMap((nominative) => (nominative ? stem + nominative : [stem, restoreVowel(stem)]));
  });
  return [word, ...forms];
}
