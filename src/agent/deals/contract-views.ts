import { contractOf, type Contract } from '../../protocol/deals/contract.ts';
import { fromSigned, otherRole, type Role, type Terms } from '../../protocol/deals/terms.ts';
import type { View } from '../step.ts';
import { contracts, type KeptContract } from './contracts.ts';
import type { Counterparty } from './questions.ts';
import { counterparty, itemOf } from './showing.ts';

export interface ContractView {
  /** The deal's. */
  id: string;
  role: Role;
  with: Counterparty;
  item: { id: string; name: string };
  terms: Terms;
  signedAt: number;
  /** False where an agent signed under a standing allowance. */
  confirmedByHuman: { me: boolean; them: boolean };
  /** The JSON-LD, to save as a file. */
  document: Contract;
}

function contractViews({ id, role, chain }: KeptContract): ContractView[] {
  const document = contractOf(chain);
  if (!document) return [];
  const confirmedByHuman = { me: document[role].confirmedByHuman, them: document[otherRole(role)].confirmedByHuman };
  const [terms, signedAt] = [fromSigned(document.terms), Date.parse(document.signedAt)];
  return [
    { id, role, with: counterparty(role, chain), item: itemOf({ chain }), terms, signedAt, confirmedByHuman, document },
  ];
}

/** Newest first. */
export const listContracts = async (view: View): Promise<ContractView[]> =>
  (await view.list(contracts)).flatMap(contractViews).toSorted((a, b) => b.signedAt - a.signedAt);

export async function readContract(view: View, id: string): Promise<ContractView | undefined> {
  const kept = await view.get(contracts, id);
  return kept && contractViews(kept)[0];
}
