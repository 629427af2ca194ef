import type { Chain } from '../../protocol/deals/chain.ts';
import type { Role } from '../../protocol/deals/terms.ts';
import { table } from '../store/table.ts';

/** A chain that both have signed. It outlives its deal and holds nothing of the mandate. */
export interface KeptContract {
  /** The deal's. */
  id: string;
  role: Role;
  chain: Chain;
}

export const contracts = table<KeptContract>('contract', ({ id }) => id);
