// Cardinals become digits ("семи" is "7"), and ordinals digits with "th" ("третьего" is "3th"), so that one pattern
// serves both languages and both ways of writing a number.

const NUMBERS: [value: number, cardinal: string, ordinal: string][] = [
  [0, 'zero|ноль', 'zeroth'],
  [1, 'one|один|одну|одного', 'first|перв'],
  [2, 'two|два|две|двух|двумя?', 'second|втор'],
  [3, 'three|три|тре[хм]|тремя', 'third|треть'],
  [4, 'four|четыре[хм]?|четырьмя', 'fourth|четверт'],
  [5, 'five|пят(ь|и|ью)', 'fifth|пят'],
  [6, 'six|шест(ь|и|ью)', 'sixth|шест'],
  [7, 'seven|сем[ьи]', 'seventh|седьм'],
  [8, 'eight|восемью?|восьми', 'eighth|восьм'],
  [9, 'nine|девят(ь|и|ью)', 'ninth|девят'],
  [10, 'ten|десят(ь|и|ью)', 'tenth|десят'],
  [11, 'eleven|один+адцат(ь|и|ью)', 'eleventh|один+адцат'],
  [12, 'twelve|двенадцат(ь|и|ью)', 'twelfth|двенадцат'],
  [13, 'thirteen|тринадцат(ь|и|ью)', 'thirteenth|тринадцат'],
  [14, 'fourteen|четырнадцат(ь|и|ью)', 'fourteenth|четырнадцат'],
  [15, 'fifteen|пятнадцат(ь|и|ью)', 'fifteenth|пятнадцат'],
  [16, 'sixteen|шестнадцат(ь|и|ью)', 'sixteenth|шестнадцат'],
  [17, 'seventeen|семнадцат(ь|и|ью)', 'seventeenth|семнадцат'],
  [18, 'eighteen|восемнадцат(ь|и|ью)', 'eighteenth|восемнадцат'],
  [19, 'nineteen|девятнадцат(ь|и|ью)', 'nineteenth|девятнадцат'],
  [20, 'twenty|двадцат(ь|и|ью)', 'twentieth|двадцат'],
  [30, 'thirty|тридцат(ь|и|ью)', 'thirtieth|тридцат'],
  [40, 'fou?rty|сорока?', 'fortieth'],
  [50, 'fifty|пятьдесят|пятидесяти', 'fiftieth'],
  [60, 'sixty|шестьдесят', 'sixtieth'],
  [70, 'seventy|семьдесят', 'seventieth'],
  [80, 'eighty|восемьдесят', 'eightieth'],
  [90, 'ninety|девяносто', 'ninetieth'],
  [1.5, 'полтора|полторы|полутора', '(?!)'],
];

const FORMS = NUMBERS.flatMap(([value, cardinal, ordinal]): [RegExp, string][] => [
  [new RegExp(`^(${cardinal})$`), `${value}`],
  // Only the endings that a date or an hour takes: «первой» in «в первой половине» stays a word.
  [new RegExp(`^(${ordinal.replace(/[а-я]$/, '$&[ое](го|е|му)')})$`), `${value}th`],
]);

export const asDigits = (word: string): string | undefined => FORMS.find(([form]) => form.test(word))?.[1];

/** "20" and "5" make "25"; "20" and "5th" make "25th". */
export const joinTens = (tens: string, unit: string): string | undefined =>
  /^[2-9]0$/.test(tens) && /^[1-9](th)?$/.test(unit) ? tens.charAt(0) + unit : undefined;
