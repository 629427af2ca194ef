import { LIMITS } from '../limits.ts';

export class TooDeep extends SyntaxError {
  constructor() {
    super(`JSON may be nested at most ${LIMITS.nesting} deep.`);
  }
}

function checkDepth(value: unknown, levelsLeft: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (levelsLeft === 0) throw new TooDeep();
  for (const inner of Object.values(value)) checkDepth(inner, levelsLeft - 1);
}

/** For JSON from outside. The parser takes any depth, but whatever walks the value afterwards would run out of stack. */
export function parseJson(bytes: Buffer): unknown {
  const value: unknown = JSON.parse(bytes.toString());
  checkDepth(value, LIMITS.nesting);
  return value;
}
