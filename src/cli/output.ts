/** What a command has to say: one value for `--json`, and lines for people. */
export interface Report {
  json: unknown;
  lines: string[];
  /** Printed above the lines as it is, so it must hold nobody's text. */
  picture?: string[];
}

/** Works out only the form that is printed, since a list can have tens of thousands of items. */
export const listOf = <T>(
  items: T[],
  jsonOf: (item: T) => unknown,
  spell: (item: T, index: number) => string | string[],
  whenEmpty: string,
): Report => ({
  get json() {
    return items.map((item) => jsonOf(item));
  },
  get lines() {
    return items.length > 0 ? items.flatMap(spell) : [whenEmpty];
  },
});

// Other people's text must not move the cursor, retitle the window or reorder the line.
const UNSAFE_IN_TERMINALS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replace(UNSAFE_IN_TERMINALS, ' ');

const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value).replace(UNSAFE_IN_TERMINALS, escapeCharacter));
}

export function print(report: Report, json: boolean): void {
  if (json) printJson(report.json);
  else console.log([...(report.picture ?? []), ...report.lines.map(printable)].join('\n'));
}

export function warn(message: string): void {
  console.error(printable(message));
}
