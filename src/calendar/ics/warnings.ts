export type CalendarWarningCode =
  | 'unreadable-event'
  | 'unreadable-rule'
  | 'damaged-event'
  | 'unknown-zone'
  | 'endless-rule'
  | 'unreadable-file';

export interface CalendarWarning {
  code: CalendarWarningCode;
  /** How many events it concerns; for `unreadable-file`, how many files. */
  count: number;
  /** The zone's name for `unknown-zone`. Otherwise, where known, the number of the line that starts the first one. */
  detail?: string;
}

export function describeWarning({ code, count, detail }: CalendarWarning): string {
  const some = (noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  const where = detail === undefined ? '' : ` (${count === 1 ? '' : 'first '}at line ${detail})`;
  switch (code) {
    case 'unreadable-event':
      return `Left out ${some('event')} that could not be read${where}; that time may look free.`;
    case 'unreadable-rule':
      return `Left out unreadable repeats of ${some('event')}${where}; that time may look free.`;
    case 'damaged-event':
      return `Read ${some('damaged event')} only in part${where}; the busy time is a guess.`;
    case 'unknown-zone':
      return `Guessed the time of ${some('event')} in the unknown time zone "${detail ?? '?'}".`;
    case 'endless-rule':
      return `Met the limit on repeats for ${some('event')}; all the time from first repeat to last counts as busy.`;
    case 'unreadable-file':
      return `Left out ${some('file')} in the zip that could not be read; that time may look free.`;
  }
}

const MAX_NAMED_ZONES = 10;
const MAX_DETAIL_LENGTH = 80;

/** Counts faults, so that a file with thousands of them still gives a short list. */
export class WarningTally {
  readonly #warnings = new Map<string, CalendarWarning>();
  readonly #zones = new Set<string>();

  add(code: CalendarWarningCode, line?: number): void {
    this.#count(code, code, line?.toString());
  }

  addZone(name: string): void {
    if (this.#zones.size < MAX_NAMED_ZONES) this.#zones.add(name);
    const shown = this.#zones.has(name) ? name.slice(0, MAX_DETAIL_LENGTH) : '…';
    this.#count(`zone ${shown}`, 'unknown-zone', shown);
  }

  list(): CalendarWarning[] {
    return [...this.#warnings.values()];
  }

  #count(key: string, code: CalendarWarningCode, detail: string | undefined): void {
    const warning = this.#warnings.get(key);
    if (warning) warning.count++;
    else this.#warnings.set(key, { code, count: 1, ...(detail !== undefined && { detail }) });
  }
}
