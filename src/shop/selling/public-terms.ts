import { TERMS_FILE, type Corridor, type PublishedTerms } from '../../protocol/deals/published.ts';
import { entriesOf, type ByTerm } from '../../protocol/deals/terms.ts';
import { publicFolderUrl } from '../../protocol/public/directory-api.ts';
import { didOf, formatHandle } from '../../protocol/public/handle.ts';
import { cleanText } from '../../protocol/text.ts';
import type { ShopConfig } from '../config.ts';
import { byItem, type Offering, type SellingConfig } from './config.ts';

/** Named one by one, so that no limit, weight or walk-away can come along. */
function publicPartOf({ terms }: Offering): ByTerm<Corridor> {
  const corridors = entriesOf(terms).map(([name, { ideal, limit, min, max }]) => {
    const isFixed = ideal !== undefined && ideal === limit;
    return [name, isFixed ? { standard: ideal, min: ideal, max: ideal } : { standard: ideal, min, max }];
  });
  return Object.fromEntries(corridors);
}

export const publicTerms = ({ handle, contacts }: ShopConfig, selling: SellingConfig): PublishedTerms => ({
  type: 'ParleyTerms',
  seller: didOf(handle),
  contact: contacts,
  ...byItem(selling, publicPartOf),
});

/** Keeps a name from being read as Markdown. */
const plain = (text: string): string => cleanText(text).replace(/[\\`*_[\]<>#]/g, '\\$&');

function spellCorridors(corridors: ByTerm<Corridor> | null): string {
  if (!corridors) return 'not bargained over';
  const spelled = entriesOf(corridors).map(([name, { standard, min, max }]) => {
    const bounds = [min === undefined ? [] : `at least ${min}`, max === undefined ? [] : `at most ${max}`].flat();
    return `\`${name}\` ${[standard ?? 'as listed', ...(min === max ? [] : bounds)].join(', ')}`;
  });
  return spelled.join('; ');
}

/** In the form of llmstxt.org: a title, a summary, notes, and then lists of links. */
export function llmsText({ name, description, handle, contacts }: ShopConfig, terms: PublishedTerms): string {
  const lines = [
    `# ${plain(name)}`,
    `> ${plain(description || `The AI agent of ${name}.`)}`,
    `The agent \`${formatHandle(handle)}\` bargains over typed terms. Words in a note are shown to people and change no offer.`,
    'Standard terms:',
    [
      ...terms.items.map((item) => `- Item ${plain(item.id)}: ${spellCorridors(item.terms)}`),
      `- ${terms.items.length > 0 ? 'Any other' : 'Any'} item: ${spellCorridors(terms.default)}`,
    ].join('\n'),
    'To reach a person:',
    Object.entries(contacts)
      .flatMap(([kind, value]) => (value ? [`- ${kind}: ${cleanText(value)}`] : []))
      .join('\n'),
    '## Terms',
    `- [Signed terms](${publicFolderUrl(handle)}${TERMS_FILE}): the same as JSON, signed by ${terms.seller}`,
  ];
  return `${lines.join('\n\n')}\n`;
}
