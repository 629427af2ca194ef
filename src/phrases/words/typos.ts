// No verb that cancels, sends or removes is here: a guess must never do any of those.
const CORRECTABLE = `
  please thanks thank could would should maybe something sometime possible preferably ideally schedule arrange meeting
  available minutes hours tomorrow today morning afternoon evening weekend between around about before after really
  quick actually together coffee lunch dinner breakfast propose suggest monday tuesday wednesday thursday friday
  saturday sunday january february september october november december wondering probably perhaps appointment organise calendar sorry kindly minute hello basically anyway cheers
  пожалуйста спасибо привет можешь можно давай нужно хотелось желательно возможно возможности получится встречу встреча
  встретиться созвон созвониться найди подбери предложи назначь запланируй время минут завтра послезавтра сегодня
  следующей следующую неделе неделю вечером выходных понедельник вторник четверг пятницу субботу воскресенье слушай
  утром встретимся отлично хотел хотела
  сможешь хочу кстати быстренько полтора поставь организуй выдели января февраля апреля
  короче вообще нибудь примерно свободен свободна пообедать поужинать`
  .trim()
  .split(/\s+/);

/** Too short to tell a changed letter from another word, so only swaps, doubling and spelling by ear are put right. */
const SHORT =
  `find next week hour time with this that like want need have free book meet call some when what from half mins just
  you can for get lets also надо час мне нам найти дай есть днем`.split(/\s+/);

const squeeze = (word: string): string =>
  word
    .replace(/(.)\1+/g, '$1')
    .replaceAll('о', 'а')
    .replaceAll('чя', 'ча')
    .replace('ea', 'e');
const sorted = (word: string): string => word.split('').toSorted().join('');

/** One letter added, lost or changed, or two neighbours swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const swapped = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return swapped || x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
}

/** Undefined unless exactly one word is near: "thusday" could be either of two days. */
export function correct(word: string): string | undefined {
  const near = [
    ...CORRECTABLE.filter(
      (known) =>
        squeeze(known) === squeeze(word) || (word.length > 3 && known[0] === word[0] && isOneSlipApart(word, known)),
    ),
    ...SHORT.filter(
      (known) => squeeze(known) === squeeze(word) || (sorted(known) === sorted(word) && isOneSlipApart(word, known)),
    ),
  ];
  // Forms of one word, such as "minute" and "minutes", are no rivals.
  return new Set(near.map((known) => known.slice(0, 5))).size === 1 ? near[0] : undefined;
}
