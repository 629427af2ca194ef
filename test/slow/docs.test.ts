import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { completeHubCommand } from '../../src/cli/program/hub-subcommands.ts';
import { createProgram } from '../../src/cli/program/program.ts';
import { codeSpansIn, examplesOf, PAGES, proseOf } from '../support/docs.ts';

const below = (parent: Command, name = '') => parent.commands.find((command) => command.name() === name);

const program = createProgram();
completeHubCommand(below(program, 'hub')!);

/** Without the leading `parley`, which tables and running text often leave out. */
function mentionsOn(page: string): string[] {
  const isCommand = (span: string) => /^parley |^[a-z-]+ /.test(span) && below(program, span.split(' ')[0]);
  const prose = proseOf(page);
  const firstCells = [...prose.matchAll(/^\| command \| does \|.*\n((?:\|.*\n)+)/gm)]
    .flatMap(([, rows = '']) => rows.match(/^\| .*? \| /gm) ?? [])
    .flatMap(codeSpansIn);
  const spans = codeSpansIn(prose).filter((span) => span.startsWith('parley ') || isCommand(span));
  return [...examplesOf(page), ...firstCells, ...spans].map((text) => text.replace(/^parley /, ''));
}

function read(mention: string): { command: Command; faults: string[] } {
  const words = mention.replace(/"[^"]*"|'[^']*'/g, 'TEXT').split(' ');
  let command = program;
  for (let next; (next = below(command, words[0])); words.shift()) command = next;
  const known = ['--help', ...command.options.map(({ long }) => long)];
  const faults = (words.join(' ').match(/--[a-z-]+/g) ?? []).filter((option) => !known.includes(option));
  if (command.registeredArguments.length === 0 && /^[a-z…]/.test(words[0] ?? '')) faults.push(words[0]!);
  return { command, faults };
}

const everyCommand = (parent: Command): Command[] => parent.commands.flatMap((one) => [one, ...everyCommand(one)]);

const nameOf = (command: Command): string => (command.parent ? `${nameOf(command.parent)} ` : '') + command.name();

const anchorsOn = (page: string): string[] =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

test('a wrong command or option is noticed', () => {
  expect(read('deal allowance grant --per-deal 5 [--per-week 9]').faults).toEqual(['--per-week']);
  expect(read('hub back-up FOLDER').faults).toEqual(['back-up']);
});

test('every command is in the docs', () => {
  const mentioned = new Set(PAGES.flatMap(mentionsOn).map((mention) => read(mention).command));
  const missing = everyCommand(program).filter((command) => command.commands.length === 0 && !mentioned.has(command));
  expect(missing.map(nameOf)).toEqual([]);
});

describe.each(PAGES)('%s', (page) => {
  test('names only commands and options that exist', () => {
    expect(mentionsOn(page).flatMap((mention) => read(mention).faults.map((word) => `${word} in ${mention}`))).toEqual(
      [],
    );
  });

  test('links only to pages and headings that exist', () => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
    const broken = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchorsOn(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test('names only source files that exist', () => {
    const words = codeSpansIn(proseOf(page)).flatMap((span) => span.split(' '));
    const paths = words.filter((word) => /^(src|test|e2e|bench|deploy|examples|scripts)\/[^*]*$/.test(word));
    expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  });
});
