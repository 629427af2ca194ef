import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { createLog } from './log.ts';

const SECRET = /203\.0\.113|2001:db8|push\.example|k7qaddress/;

function written(write: (log: ReturnType<typeof createLog>) => void, level = 'info'): string {
  let text = '';
  write(createLog(level, { write: (line) => void (text += line) }));
  return text;
}

test('an error is logged by its type, code and place, without what it quotes', async () => {
  const cause = await readFile('/no/k7qaddress').catch((error: unknown) => error);
  const error = new TypeError('POST https://push.example/x failed\n    at k7qaddress:1:2', { cause });
  const text = written((log) => log.error({ err: Object.assign(error, { address: '203.0.113.7' }) }, 'pushing failed'));
  expect(text).not.toMatch(SECRET);
  expect(JSON.parse(text)).toMatchObject({
    level: 'error',
    msg: 'pushing failed',
    err: {
      type: 'TypeError',
      at: expect.arrayContaining([expect.stringMatching(/^log.test.ts:/)]),
      cause: { code: 'ENOENT' },
    },
  });
});

test('a careless call leaks nothing, and keeps its numbers', () => {
  const text = written((log) => {
    log.warn({ status: 403, to: 'k7qaddress', code: '203.0.113.7', peer: { ip: '2001:db8::1' } }, 'refused');
    log.error(new Error('connect to 203.0.113.7'));
    log.error({ err: new Error('connect to 203.0.113.7') });
    log.error({ err: 'k7qaddress' }, 'thrown');
    log.info('from %s', '203.0.113.7');
  });
  expect(text).not.toMatch(SECRET);
  expect(text).toContain('"status":403');
  expect(text.trim().split('\n')).toHaveLength(5);
});

test('the level decides what is written', () => {
  expect(written((log) => log.info('started'), 'warn')).toBe('');
});
