import { hints } from '../grammar/hints.ts';
import { has, is, type Meaning, only, type Part, TIMES } from '../grammar/meaning.ts';
import type { Token } from '../words/tokens.ts';
import { clauseAround, isTiming, setAside } from './clauses.ts';

/** A verb with the other parts of its clause, and the rest of the phrase. */
interface Remark {
  verb: Part;
  before: Part[];
  after: Part[];
  rest: Part[];
}

const become = (part: Part, kind: Meaning['kind']): void => void Object.assign(part, { kind });

function remarkAt(parts: Part[], verb: Part): Remark {
  const index = parts.indexOf(verb);
  const { before, after } = clauseAround(parts, index);
  // "I have a meeting at 3, and a call at 5" goes on, while "…at 3 so find an hour" does not.
  const comma = index + after.length + 1;
  const whole = is(parts[comma + 1], 'and') ? [...after, ...clauseAround(parts, comma + 1).after] : after;
  const end = whole.findIndex((part) => is(part, 'search', 'meet', 'cancel', 'remove', 'late', 'tell', 'send'));
  const own = end < 0 ? whole : whole.slice(0, end);
  return { verb, before, after: own, rest: parts.filter((part) => ![verb, ...before, ...own].includes(part)) };
}

/** Those whom a remark is about are not thereby invited. */
function demotePeople({ before, after }: Remark): void {
  const subjects = only(before, 'person').filter(({ role }) => role !== 'company');
  for (const person of [...subjects, ...only(after, 'person')]) if (person.role !== 'aside') person.role = 'secondary';
}

const wordsOf = ({ start, end }: Part, tokens: readonly Token[]): string =>
  tokens
    .slice(start, end)
    .map(({ word }) => word)
    .join(' ');

/** The titles of the rest that only repeat the remark's: "I have lunch with Kate, cancel the lunch". */
const echoes = ({ after, rest }: Remark, tokens: readonly Token[]): Part[] =>
  only(rest, 'title').filter((echo) =>
    only(after, 'title').some((own) => wordsOf(own, tokens) === wordsOf(echo, tokens)),
  );

/** "I have lunch with Kate at 1, put it in the calendar" is the request, since the rest has no meeting of its own. */
function isRequest(remark: Remark, tokens: readonly Token[]): boolean {
  const { verb, before, after, rest } = remark;
  const said = tokens.slice(verb.start, verb.end);
  const meets = hints('meets', said);
  const company = only(after, 'person').filter(({ role }) => role === 'company' || (meets && !role));
  const isMyMeeting = hints('myPlan', said) && company.length > 0 && (meets || has(after, 'meeting', 'title'));
  const namesAnother = only(rest, 'person').some(
    ({ options }) => !company.some((one) => one.options[0] === options[0]),
  );
  // A meeting that has its time needs no search.
  const seeksAnother = has(rest, 'search') && has([...before, ...after], 'clock', 'hours');
  return (
    isMyMeeting &&
    before.every((part) => isTiming(part) || is(part, 'and')) &&
    !namesAnother &&
    !seeksAnother &&
    !has(rest, 'send', 'not', 'unable', 'stray', ...TIMES) &&
    only(rest, 'title').length === echoes(remark, tokens).length
  );
}

function settleBusy(remark: Remark, tokens: readonly Token[]): void {
  const { verb, before, after, rest } = remark;
  // "I have lunch with Boris tomorrow, cancel it" says which meeting.
  const saysWhich = has(rest, 'cancel', 'miss', 'remove', 'late') && !has(rest, 'person', 'meeting', 'title', ...TIMES);
  if (saysWhich || isRequest(remark, tokens)) {
    for (const part of [verb, ...echoes(remark, tokens)]) become(part, 'pause');
    return;
  }
  become(verb, 'busy');
  demotePeople(remark);
  // With no comma, a time before the verb is the request's, unless the remark has none after it.
  const runsOn = only(before, 'person').some(({ role }) => role === 'company') && after.some(isTiming);
  setAside(runsOn ? [] : only(before, ...TIMES));
  setAside(only(after, ...TIMES, 'meeting', 'title', 'topic', 'place', 'length', 'delay'));
}

/** "Anna can't come" and «Анны не будет», but not "tell Anna I can't come". */
function subjectOf({ verb, before }: Remark, tokens: readonly Token[]): Part | undefined {
  const subject = before.findLast((part) => !isTiming(part));
  const isSubject = is(subject, 'person') && !subject.role && !hints('speaker', tokens.slice(subject.end, verb.start));
  return isSubject ? subject : undefined;
}

/** "Skip Friday" cancels when it is the request, and rules the day out when it follows one. */
function readMiss(remark: Remark, tokens: readonly Token[]): Meaning['kind'] {
  const { verb, before, after, rest } = remark;
  const clause = [...before, ...after];
  const asRequest = is(verb, 'miss') ? 'cancel' : 'remove';
  const namesMeeting = has(clause, 'meeting', 'title');
  const subject = is(verb, 'miss') && subjectOf(remark, tokens);
  if (subject && (!namesMeeting || only([...clause, ...rest], 'person').length > 1)) return 'busy';
  if (has(rest, 'cancel')) return asRequest;
  const seeks = has(rest, 'search', 'meet', 'length');
  if (!clause.some(isTiming)) return seeks && is(verb, 'miss') && has(rest, 'person') ? 'busy' : asRequest;
  const followsRequest =
    has(before, 'search', 'meet', 'length') ||
    (has(before, 'person') && only(clause, 'days').filter(({ link }) => !link).length > 1);
  if (followsRequest) return 'busy';
  if (seeks || (has(rest, 'person', 'meeting', 'title') && rest.some(isTiming)))
    return namesMeeting ? 'busy' : 'unable';
  // "Lunch with Boris, I can't make Friday" could be either.
  return has(rest, 'meeting', 'title') && !has(rest, 'tell') ? 'unsupported' : asRequest;
}

/** Keeps what is said about a request, such as when I am busy, from being taken for the request itself. */
export function settleRemarks(parts: Part[], tokens: readonly Token[]): void {
  for (const verb of only(parts, 'miss', 'remove')) become(verb, readMiss(remarkAt(parts, verb), tokens));
  for (const verb of only(parts, 'busy', 'unable', 'arrived')) {
    const remark = remarkAt(parts, verb);
    // "I'm at the gym in the morning" is no arrival when the request has a day of its own.
    const isElsewhere = has([...remark.before, ...remark.after], ...TIMES) && has(remark.rest, 'days');
    if (verb.kind === 'unable') demotePeople(remark);
    else if (verb.kind === 'busy' || isElsewhere) settleBusy(remark, tokens);
  }
}
