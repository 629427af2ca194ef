import type { ContractView } from '../../agent/deals/contract-views.ts';
import { createDeals } from '../../agent/deals/deals.ts';
import { formatTime } from '../../time/rfc3339.ts';
import { SECOND } from '../../time/units.ts';
import { CommandFailure } from '../failure.ts';
import { listOf, type Report } from '../output.ts';
import { inSession, type ProfileOptions } from '../profile/session.ts';
import { pretty, saveFile } from '../save-file.ts';
import { joined, spellTime } from '../wording.ts';
import { percent, spellTerms } from '../deals/wording.ts';

const contractJson = ({ document: _document, signedAt, ...rest }: ContractView) => ({
  ...rest,
  signedAt: formatTime(signedAt),
});

function spellContract(contract: ContractView, zone: string): string {
  const { id, role, with: other, item, terms, signedAt, confirmedByHuman } = contract;
  const party = other.handle ?? other.name ?? other.key;
  return joined(
    id,
    spellTime(signedAt, zone),
    `${role === 'buyer' ? 'from' : 'to'} ${party}: ${item.name}, ${spellTerms(terms)}`,
    !confirmedByHuman.me && '(no person confirmed it on your side)',
    !confirmedByHuman.them && '(no person confirmed it on theirs)',
  );
}

export const contracts = (options: ProfileOptions): Promise<Report> =>
  inSession(options, async ({ agent, zone }) => {
    const all = await agent.with(createDeals).contracts();
    return listOf(all, contractJson, (contract) => spellContract(contract, zone), 'No contracts yet.');
  });

export const saveContract = (id: string, file: string, options: ProfileOptions): Promise<Report> =>
  inSession(options, async ({ agent }) => {
    const contract = await agent.with(createDeals).contract(id);
    if (!contract)
      throw new CommandFailure('contract-unknown', `There is no contract "${id}". It takes both signatures.`);
    await saveFile(file, pretty(contract.document), 'wx');
    return { json: { id, file }, lines: [`Saved to ${file}. Anyone can check it with "parley verify".`] };
  });

const seconds = (time: number | undefined): number | null => (time === undefined ? null : time / SECOND);

export const report = (options: ProfileOptions): Promise<Report> =>
  inSession(options, async ({ agent }) => {
    const { medianToAgree, medianToSign, deadlockShare, ...counts } = await agent.with(createDeals).report();
    const [toAgree, toSign] = [seconds(medianToAgree), seconds(medianToSign)];
    return {
      json: {
        ...counts,
        deadlockShare: deadlockShare ?? null,
        medianSecondsToAgree: toAgree,
        medianSecondsToSign: toSign,
      },
      lines: [
        `Talks finished: ${counts.finished}. Signed: ${counts.signed}. Met a deadlock: ${counts.deadlocks} (${percent(deadlockShare ?? 0)}).`,
        ...(toAgree === null
          ? []
          : [
              `Median time from the call: ${toAgree.toFixed(1)} s to the agreed offer, ${toSign?.toFixed(1)} s to both signatures.`,
            ]),
      ],
    };
  });
