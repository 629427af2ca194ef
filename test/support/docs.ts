import { readdirSync, readFileSync } from 'node:fs';

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

export const proseOf = (page: string): string => readFileSync(page, 'utf8').replace(FENCE, '');

export const codeSpansIn = (text: string): string[] => [...text.matchAll(/`([^`\n]+)`/g)].map(([, span = '']) => span);

export const blocksOf = (page: string, language: string): string[] =>
  [...readFileSync(page, 'utf8').matchAll(FENCE)].flatMap(([, tag, text = '']) => (tag === language ? [text] : []));

/** The lines of a page's shell examples that run `parley`, from that word on and without their comments. */
export const examplesOf = (page: string): string[] =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.replace(/\\\n\s*/g, '').split('\n'))
    .flatMap((line) => /^(?:sudo |docker exec .* )?(parley .*?)(\s+# .*)?$/.exec(line)?.[1] ?? []);
