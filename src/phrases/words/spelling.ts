import { asDigits } from './numbers.ts';

const SHORT_FORMS: Record<string, string> = {
  'i am': "i'm im",
  'i will': "i'll ill",
  'i have': "i've ive",
  'i would': "i'd id",
  'we are': "we're",
  'can not': "can't cant cannot",
  'will not': "won't wont",
  'do not': "don't dont",
  'does not': "doesn't doesnt",
  'is not': "isn't isnt",
  'when is': "when's whens",
  'what is': "what's whats",
  'it is': "it's",
  lets: "let's",
  'have not': "haven't",
  'are not': "aren't",
  'you are': "you're",
  'they are': "they're",
  'we will': "we'll",
  'we would': "we'd",
  'we have': "we've",
  'you would': "you'd",
  'that would': "that'd",
  'it would': "it'd",
  can: 'cn',
  oclock: "o'clock",
  'this evening': 'tonight tonite',
  tomorrow: 'tmrw tmr tmw tomo tomoz tmrow tommorow',
  today: 'tdy',
  find: 'fnd fid',
  schedule: 'sched schedual shedule',
  thanks: 'thx thnx thanx thks tnx ty ta',
  please: 'pls plz plse',
  could: 'cud cld coud',
  would: 'wud wld woud',
  next: 'nxt nex nest nect nezt',
  week: 'wk wek weel weej',
  'today end of day': 'eod cob',
  'end of week': 'eow',
  before: 'b4',
  weeks: 'wks',
  weekend: 'wknd wkend',
  morning: 'morn',
  afternoon: 'arvo aft aftn',
  evening: 'evng',
  meeting: 'mtg',
  between: 'btwn betw',
  until: 'till til untill',
  with: 'w wiht wtih wth',
  the: 'teh hte',
  and: '& + adn n',
  or: '/',
  at: '@',
  to: '->',
  about: '~ approx approximately roughly abt',
  you: 'u',
  'mid week': 'midweek',
  'пол часа': 'полчаса получаса полчасика полчасок полчса пончаса полчас',
  следующей: 'след сл',
  неделе: 'нед',
  сегодня: 'сег седня',
  сейчас: 'щас',
  пожалуйста: 'пж пжл пжлст пжлста пжалста пожалста пож плиз плз',
};

const FULL_FORMS = new Map(
  Object.entries(SHORT_FORMS).flatMap(([full, forms]) => forms.split(' ').map((form) => [form, full.split(' ')])),
);

export const lowerCase = (text: string): string => text.toLowerCase().replaceAll('ё', 'е').replace(/[’`ʼ]/g, "'");

/** The words that the grammar sees for one typed word, which is already in lower case. */
export function spellOut(word: string): string[] {
  const halfHour = word.startsWith('пол') ? asDigits(word.slice(3)) : undefined;
  if (halfHour) return ['пол', halfHour];
  if (/^[ap][. ]m/.test(word)) return [`${word.charAt(0)}m`];
  const ordinal = /^(\d+)-?(st|nd|rd|th|о?го|о?е|о?му)$/.exec(word);
  if (ordinal) return [`${ordinal[1]}th`];
  const bare = word.replace(/'s?$/, '');
  return FULL_FORMS.get(word) ?? FULL_FORMS.get(bare) ?? [asDigits(word) ?? bare.replace(/^(\d+),/, '$1.')];
}
