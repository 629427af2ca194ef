import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { CommandFailure, misuse } from './failure.ts';
import { printable } from './output.ts';

export const canAsk = (): boolean => process.stdin.isTTY;

async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const output = hidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const closed = new AbortController();
  terminal.once('close', () => closed.abort());
  if (hidden) process.stderr.write(question);
  try {
    return await terminal.question(printable(question), { signal: closed.signal });
  } catch {
    throw new CommandFailure('cancelled', 'Stopped. Nothing was changed.');
  } finally {
    terminal.close();
    if (hidden) process.stderr.write('\n');
  }
}

/** Asks until it has a yes or a no, because either may be final. */
export async function confirm(question: string): Promise<boolean> {
  for (;;) {
    const answer = (await ask(`${question} [y/n] `)).trim();
    if (/^(y|yes|n|no)$/i.test(answer)) return /^y/i.test(answer);
  }
}

export async function readPassphrase({ isNew }: { isNew: boolean }): Promise<string> {
  const given = process.env.PARLEY_PASSPHRASE;
  if (given) return given;
  if (!canAsk()) throw misuse('Set PARLEY_PASSPHRASE, or run this in a terminal.');
  const passphrase = await ask('Passphrase: ', { hidden: true });
  if (isNew && passphrase !== (await ask('The same again: ', { hidden: true }))) {
    throw new CommandFailure('passphrases-differ', 'The two passphrases differ. No backup was made.');
  }
  return passphrase;
}
