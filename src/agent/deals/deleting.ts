import { Refusal } from '../refusal.ts';
import type { Step } from '../step.ts';
import { contracts } from './contracts.ts';
import { deals, isFinished, requireDeal } from './deal.ts';

/** Its contract stays. */
export async function deleteDeal(step: Step, id: string): Promise<void> {
  if (!isFinished(await requireDeal(step, id))) throw new Refusal('deal-open');
  step.delete(deals, id);
}

/** Its deal goes too, since that holds the same signed steps and would bring the contract back. */
export async function deleteContract(step: Step, id: string): Promise<void> {
  if (!(await step.get(contracts, id))) throw new Refusal('deal-unknown');
  step.delete(contracts, id);
  step.delete(deals, id);
}
