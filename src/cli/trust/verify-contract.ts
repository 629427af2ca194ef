import type { Json } from '../../protocol/data-integrity.ts';
import { verifyContract, type Contract } from '../../protocol/deals/contract.ts';
import { fromSigned } from '../../protocol/deals/terms.ts';
import { spellTerms } from '../deals/wording.ts';
import type { Verdict } from './verdict.ts';

function describeParty(role: string, { id, key, name, confirmedByHuman }: Contract['buyer']): string {
  const claims = [name, id !== key && id].filter(Boolean).join(', ');
  return `${role}: ${key}${claims && `, calling itself ${claims}`}${confirmedByHuman ? '' : '; no person confirmed it'}.`;
}

export function contractVerdict(json: Json): Verdict {
  const checked = verifyContract(json, Date.now());
  if (!checked.valid)
    return { kind: 'contract', valid: false, reason: checked.code, why: checked.reason.replace(/\.$/, '') };
  const { buyer, seller, terms } = checked.contract;
  const notes = [
    `Terms: ${spellTerms(fromSigned(terms))}.`,
    describeParty('Buyer', buyer),
    describeParty('Seller', seller),
    'The file does not show whose keys these are. "parley resolve" gives the key of a handle or DID.',
  ];
  return { kind: 'contract', valid: true, reason: 'ok', notes };
}
