/** One line of the final table. */
export interface Row {
  what: string;
  new?: string;
  heavy?: string;
  /** The peer or the baseline, measured in the same run. */
  beside?: string;
  target?: string;
  /** Missing where there is no target. */
  isMet?: boolean;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const inMs = (time: number): string => `${time < 10 ? time.toFixed(1) : Math.round(time)} ms`;

const verdictOf = ({ isMet }: Row): string => (isMet === undefined ? '' : isMet ? 'met' : 'MISSED');

export function tableOf(rows: (Row & { part: string })[]): string {
  const head = ['part', 'what', 'new', 'heavy', 'beside', 'target', 'verdict'];
  const body = rows.map((row) => [row.part, row.what, row.new, row.heavy, row.beside, row.target, verdictOf(row)]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)));
  const line = (cells: (string | undefined)[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}
