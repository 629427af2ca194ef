import type { Token } from '../words/tokens.ts';
import { amongWords } from './readers.ts';

const POLITE =
  '(please|thanks?|thank you|kindly|just|now|already|again|anymore|too|also|then|ok|okay|for me|for good|right away|immediately|' +
  'my|friend|colleague|boss|coworker|client|mrs?|ms|dr|prof|пожалуйста|спасибо|ка|уже|тоже|срочно|немедленно|вообще|господин~|госпож~|[,"-])';

/** Wordings that are no part of their own, but tip the reading of the parts near them. */
const HINTS = {
  preposition: '^(at|for|в|во|на|к)$',
  time: 'time|время',
  company: 'with|meet|see|со?',
  phones: '^call',

  speaker: 'i|we|я|мы',
  speakerVerb: '\\S+(ю|юсь|усь|ем|емся|имся)$',
  thirdPersonVerb: '^(is|has|will|are|have)',
  /** The last subject is somebody else. */
  otherSubject: '((?<!thank )you|ты|вы|(it|that) (is|has))(?!.* (i|we|я|мы)( |$))|(?<!made )it (just )?arrived',
  /** A bare "I am" or «я» is an arrival only at a place. */
  needsPlace: '(am|are|got|я|мы|уже|жду)$',

  question: '(should|shall) (i|we)|^(do|does|am|is|are|has|have) (i|we|you|it|he|she|they|there)|whether|(?<!что )ли',
  request:
    '(can|could|would|will) (you|we|i)|you (can|could)|mind|possible|able|any (chance|way)|why (do )?not|please|мож(ешь|ете|но|ем)|(мог|могла|могли) бы|смож~|возможно|нельзя|давай~|пожалуйста|(отправь|скинь|перешли|отмени|удали)(те)?',

  towardsMe:
    '(send|forward|pass|shoot|transfer)( over| on)? (me|us)|(to|with) (me|us)|со мной|с нами|(?<!(помоги~|надо|нужно) )(мне|нам)(?!( \\S+){0,2} (нуж|надо|необходимо|хочется|бы)~( |$))',
  wantsFile:
    '(i|we) (\\S+ )?(need|want|like)(?! to)|^(need|want)(?! to)|(give|get|show) (me|us)|gimme|has|have(?! to)|got(?! to)|waiting|мне|нам|нуж(ен|на|ны)|хочу|дай|покажи~|жду|ждем|у',
  shares: 'share|подели~',
  /** Whoever is told to meet me is a guest, and not just kept informed. */
  summons:
    '(tell|text|message|ping)( (?!i |we |that )\\S+){1,4} to( \\S+){0,4} ((meet|join|see|with) (me|us)|and me)|' +
    '(скажи|напиши)~( (?!что |я |мы )\\S+){1,8} (со мной|с нами|и мной|к нам)',
  /** Of the verb of a remark. */
  myPlan: '^(?!.* had( |$))(i|we|got|у меня|у нас|встречаюсь)',
  meets: 'meeting|seeing|встречаюсь',

  /** "Clear", "drop" and "block out" have too many other senses. */
  removesPerson: `^(remove|delete|get rid of|forget|block|удал~|убер~|убрать|сотри|забудь|заблокир~|блокируй)$`,
  onlyPolite: `^(${POLITE}( |$))*$`,
  blocksTime: 'time|in|out|off',

  /** Whatever is listed after these is left out, while "not Monday, Tuesday" may be a correction. */
  excepts: 'except|excluding|without|avoid(ing)?|other than|apart from|but|skip|кроме|без|исключая|исключением',
  bareGap: '^(,|the|, the|)$',
  prepositionGap: '^(, )?(on|in|в|во|по)( the)?$',
  approves:
    '^(is|are|works?|would|will|suits?|sounds?|fine|ok|okay|good|then|only|i|we|мо[гж]~|смо[гж]~|подо~|подход~|норм~|удобн~|ок|устро~|давай~)',
};

const EXPRESSIONS = new Map(Object.entries(HINTS).map(([name, pattern]) => [name, amongWords(pattern)]));

export const hints = (name: keyof typeof HINTS, tokens: readonly Token[]): boolean =>
  EXPRESSIONS.get(name)?.test(tokens.map(({ word }) => word).join(' ')) ?? false;
