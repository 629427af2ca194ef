import { knownNames } from '../../phrases/names/known.ts';
import type { Request } from '../../phrases/request.ts';
import { understand } from '../../phrases/understand.ts';
import { formatTime } from '../../time/rfc3339.ts';
import type { Report } from '../output.ts';
import { inSession, type ProfileOptions } from '../profile/session.ts';
import { spellTime } from '../wording.ts';

const clock = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

function withTimesAs(spell: (time: number) => string, { from, to, at, window, questions, ...rest }: Request) {
  const spelled = (time?: number) => (time === undefined ? undefined : spell(time));
  const asked = questions.map((question) =>
    question.about === 'time' ? { ...question, options: question.options.map((time) => spell(time)) } : question,
  );
  return {
    ...rest,
    from: spelled(from),
    to: spelled(to),
    at: spelled(at),
    window: window?.map(clock),
    questions: asked.length > 0 ? asked : undefined,
  };
}

function spellRequest(request: Request, zone: string): string[] {
  const { people, questions = [], unparsed, ...fields } = withTimesAs((time) => spellTime(time, zone), request);
  const shown = { ...fields, people: people.map(({ name }) => name), 'not understood': unparsed };
  return [
    ...Object.entries(shown)
      .map(([name, value]) => [name, [value ?? []].flat().join(', ')])
      .filter(([, text]) => text)
      .map(([name, text]) => `${name}: ${text}`),
    ...questions.map(({ word, options }) => {
      const names = options.map((option) => (typeof option === 'string' ? option : option.name));
      return `Is "${word}" ${names.join(' or ')}?`;
    }),
  ];
}

export const ask = (text: string, options: ProfileOptions & { now?: number }): Promise<Report> =>
  inSession(options, async ({ agent, zone }) => {
    const people = knownNames(await agent.people());
    const request = understand(text, { people, zone, now: options.now ?? agent.now() });
    return { json: withTimesAs(formatTime, request), lines: spellRequest(request, zone) };
  });
