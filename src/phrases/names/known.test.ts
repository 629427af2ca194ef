import { expect, test } from 'vitest';
import { knownNames } from './known.ts';

test('only active people are known, by nickname first and by each name once', () => {
  const people = [
    { id: 'boris', name: 'Skipper', givenName: 'Boris', state: 'active' },
    { id: 'anna', name: 'Anna', givenName: 'Anna', state: 'active' },
    ...['pending', 'expired', 'declined', 'revoked'].map((state) => ({
      id: state,
      name: 'Lev',
      givenName: 'Lev',
      state,
    })),
  ];
  expect(knownNames(people)).toEqual([
    { id: 'boris', name: 'Skipper' },
    { id: 'boris', name: 'Boris' },
    { id: 'anna', name: 'Anna' },
  ]);
});
