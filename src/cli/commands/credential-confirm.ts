import * as z from 'zod/mini';
import { requireKeys } from '../../agent/links/keys.ts';
import { storefront } from '../../agent/market/storefront.ts';
import type { Json } from '../../protocol/data-integrity.ts';
import { verifyContract } from '../../protocol/deals/contract.ts';
import type { KeyPair } from '../../protocol/keys.ts';
import { MAX_BUYERS_CREDENTIALS, referencesPath } from '../../protocol/public/directory-api.ts';
import { callDirectory } from '../../protocol/public/directory-client.ts';
import { didOf, formatHandle, hubUrlOf, parseHandle } from '../../protocol/public/handle.ts';
import { dateProblem, kindOf, parseCredential } from '../../trust/credential.ts';
import { issueReceipt } from '../../trust/issue.ts';
import { CommandFailure } from '../failure.ts';
import type { Report } from '../output.ts';
import { requireProfileFolder, usingAgent, type ProfileOptions } from '../profile/session.ts';
import { readDocument } from '../trust/files.ts';
import { fetchInTime, handleIn, lookUp } from '../trust/network.ts';

const publicIdentity = (profile: string): Promise<{ handle: string; key: KeyPair }> =>
  usingAgent(requireProfileFolder(profile), (agent) =>
    agent.with(({ runtime }) =>
      runtime.view(async (view) => {
        const shop = await view.read(storefront);
        if (!shop)
          throw new CommandFailure(
            'not-public',
            'Only a public agent can confirm a deal, since a receipt names its buyer.',
          );
        return { handle: shop.handle, key: (await requireKeys(view, shop.address)).signing };
      }),
    ),
  );

function saysWhoWeAre(json: Json): boolean {
  const credential = parseCredential(json);
  if (!credential || dateProblem(credential, Date.now())) return false;
  return kindOf(credential) === 'OrganizationVerification' || kindOf(credential) === 'IssuerAccreditation';
}

export async function confirm(file: string, { profile }: ProfileOptions): Promise<Report> {
  const checked = verifyContract(await readDocument(file), Date.now());
  if (!checked.valid) throw new CommandFailure('bad-contract', `${file}: ${checked.reason}`);
  const { buyer, seller, merkleRoot } = checked.contract;
  const [own, handle] = [await publicIdentity(profile), parseHandle(seller.id)];
  if (buyer.key !== own.key.did)
    throw new CommandFailure('not-the-buyer', `${own.handle} is not the buyer in this contract.`);
  if (!handle) throw new CommandFailure('not-public', 'The seller in this contract has no handle.');

  const { page } = await lookUp(handleIn(own.handle));
  const receipt = issueReceipt(own.key, { id: didOf(handle), key: seller.key }, merkleRoot, Date.now());
  const reference = {
    receipts: [receipt],
    credentials: page.credentials.filter(saysWhoWeAre).slice(0, MAX_BUYERS_CREDENTIALS),
  };
  await callDirectory(fetchInTime, hubUrlOf(handle) + referencesPath(handle.name), z.unknown(), 'POST', reference);
  return {
    json: { seller: formatHandle(handle), receipt },
    lines: [
      `The page of ${formatHandle(handle)} now shows that you completed a deal with it. It shows no item or term.`,
    ],
  };
}
