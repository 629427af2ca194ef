import { readdirSync, readFileSync } from 'node:fs';
import type { Request } from '../request.ts';
import { notate } from './notation.ts';

export const SETS = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.txt'));

/** A line of a set is a phrase, " => " and its label. */
export function readSet(name: string): [phrase: string, label: string][] {
  const lines = readFileSync(`${import.meta.dirname}/${name}`, 'utf8').split('\n');
  return lines
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [phrase = '', label = ''] = line.split(' => ');
      return [phrase, label];
    });
}

const saysSo = ({ action, unparsed }: Request): boolean => action === 'unclear' || unparsed.length > 0;

/**
 * The request in the terms of its label. `unclear` asks only for that action, and `!` alone only that the request
 * says that something was not understood.
 */
export function outcome(request: Request, label: string): string {
  if (label === 'unclear' && request.action === 'unclear') return label;
  return label === '!' && saysSo(request) ? label : notate(request);
}
