import { describe, expect, test } from 'vitest';
import { CONTEXT } from './testing/notation.ts';
import { outcome, readSet, SETS } from './testing/sets.ts';
import { understand } from './understand.ts';

describe.each(SETS)('%s', (name) => {
  test.each(readSet(name))('%s', (phrase, label) => {
    expect(outcome(understand(phrase, CONTEXT), label)).toBe(label);
  });
});
