import { ENGLISH_FILLER, RUSSIAN_FILLER } from './fillers.ts';
import type { Cue, Meaning } from './meaning.ts';
import { anyOf, longest, type Reader } from './readers.ts';

const SMALL_WORDS: [Cue, string][] = [
  ['pause', '[,"-], because, cos, cuz, но, потому что, так как'],
  ['or', 'or( else)?, или, либо'],
  ['and', 'and, plus, as well as, nor, и, плюс, а также, ни'],
  [
    'not',
    `not, no(?= \\S+s ), never, except( for)?, excluding, without, avoid(ing)?, other than, apart from, neither, do not,
    (?<=(^| )(all|anyone|anybody|everyone|everybody) )but(?! (i|we) ),
    не, кроме, без, исключая, за исключением, (?<!ни .*)ни`,
  ],
  [
    'unable',
    `can not( do)?, (does|do|will) not (work|suit)( for)?( me)?, (he|she|they)( is| are)? (out|off|away|busy),
    (is|are) (away|busy|unavailable|out|bad|no good|not good), is not good,
    (is|are|(i )?am) (already |fully |all )?(booked( up)?|taken|full|packed),
    (i am|am) (busy|away|out|off|not free|not available|unavailable),
    не (могу|смогу|подходит|подойдет|получится|получается|удобно), неудобно, (я )?занят[аоы]?, забит[аоы]?, нельзя, отпадает`,
  ],
  [
    'busy',
    `busy, (?<!(get|have|want|cancel) .*)booked(?! for ), (i|he|she|they)( am| are| is| will be| have to| has to)? work(s|ing)?(?! out ),
    (i am|i will be|(he|she) is) (meeting|seeing|having|attending|going (out|to the)|stuck|in (a )?meetings?),
    (i|he|she) (go|goes|(have|has) to go)(?= to the ), ((i|he|she) (will|have to|has to) be|(he|she) is)(?= (at|in) \\D),
    (my|his|her)(?= (other |next )?(meeting|call|class|appointment)s? (is|are|starts?) ),
    работа(ю|ем|ет), встречаюсь, обедаю, ужинаю, (?<!как (\\S+ )?)дела`,
  ],
  [
    'wish',
    `preferabl[ye], ideally, prefer(red|ence)?, pref, rather, hopefully, better, best,
    if (at all |it is )?possible, if (you|we|he|she|they) can, if poss, if (that|it) works, where possible,
    would be (best|better|ideal|great|good|nice|perfect|lovely), (is|are|works?) (best|better|ideal),
    лучше( всего)?, желательно, предпочтительн~, предпочитаю, по возможности, в идеале, идеально,
    если (можно|возможно|получится|выйдет|есть возможность), (хорошо|неплохо|здорово) бы,
    было бы (хорошо|здорово|отлично|неплохо|идеально|удобно|супер), удобнее( всего)?`,
  ],
  [
    'pronoun',
    `he, she, they, him, her, them, his, their,
    он, она, они, его, ее, их, ему, ей, им, ним, ней, ними, него, нее, них`,
  ],
  ['filler', `${ENGLISH_FILLER},${RUSSIAN_FILLER}`],
  [
    'stray',
    `(his|her|their|your|local) time, no,
    нет,
    all day, days?(?= (after|before) ), every, each, daily, (bi)?weekly, monthly, recurring, regular, early,
    earlier, later, long, longer, last, previous, other, another, same, before, after, until, since, unless,
    instead, twice, weeks?, months?, years?, hours, half, every(one|body), dawn, sunrise, sunset, holidays?,
    по (его|ее|их|местному) времени, (весь|целый) день, кажд~, еже~, регулярн~, ран(о|ьше|н~), пораньше,
    поз(же|дн~), попозже, до, после, перед, вместо, прошл~, друг(ой|ую|ое), недел~, месяц~, праздник~, ночью`,
  ],
];

export const readSmallWords: Reader<Meaning> = longest(...SMALL_WORDS.map(([kind, list]) => anyOf(list, { kind })));
