import { checkPin, type Pin } from '../../protocol/public/did-document.ts';
import type { Anchor } from '../../protocol/public/directory-api.ts';
import { directoryRefusal } from '../../protocol/public/directory-client.ts';
import { Refusal } from '../refusal.ts';
import type { Step } from '../step.ts';
import { single, table } from '../store/table.ts';

interface KnownSeller extends Pin {
  handle: string;
}

export interface AnchorChoice {
  /** Those that the person has added to their hub's. */
  added: Anchor[];
  /** The keys of those of their hub's that the person does not go by. */
  ignored: string[];
}

export const pins = table<KnownSeller>('pin', ({ handle }) => handle);
export const anchorChoice = single<AnchorChoice>('anchors', { added: [], ignored: [] });

/** The first key seen under a handle is the only one taken for it, whatever a hub says later. */
export async function pinSeller(step: Step, { handle, signingKey, version }: KnownSeller): Promise<void> {
  const known = await step.get(pins, handle);
  const verdict = checkPin(known, { signingKey, version });
  if (verdict === 'key-changed') throw new Refusal('seller-key-changed');
  if (verdict === 'rolled-back') throw directoryRefusal('old-version');
  if (known?.version !== version) step.put(pins, { handle, signingKey, version });
}

export const anchorsFor = ({ added, ignored }: AnchorChoice, hubs: Anchor[]): Anchor[] => [
  ...added,
  ...hubs.filter(({ key }) => !ignored.includes(key) && !added.some((own) => own.key === key)),
];
