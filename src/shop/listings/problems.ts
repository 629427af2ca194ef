const MOST_SHOWN = 10;

/** What is wrong with one cell or row. The reader adds where it is. */
export class RowProblem extends Error {}

/** A file that cannot be imported. No part of it is. */
export class ListingsError extends Error {
  readonly code = 'bad-listings';

  constructor(...problems: string[]) {
    const more = problems.length > MOST_SHOWN ? ['There are more problems after these.'] : [];
    super([...problems.slice(0, MOST_SHOWN), ...more].join(' '));
  }
}

export const isEnoughToShow = (problems: string[]): boolean => problems.length > MOST_SHOWN;

export const quoted = (value: string): string => `"${value.length > 40 ? `${value.slice(0, 40)}…` : value}"`;
