import { newUuid } from '../../protocol/bytes.ts';
import { HubRefusal, type AddressState, type Params } from '../../protocol/device-api.ts';
import { signQuickly } from '../../protocol/web-crypto.ts';
import { allFinished } from '../all-finished.ts';
import { sheetMaker, type SheetMaker } from '../availability/sheet.ts';
import { inviteStateOf } from '../links/invites.ts';
import { addressKeys, requireKeys, sealForPeer, sealTombstone } from '../links/keys.ts';
import { expiryOf, linkAt, links, needsSheet, type Link } from '../links/link.ts';
import { takeClosedAddress } from '../moving/closed-address.ts';
import { plainStateOf } from '../plain/state.ts';
import { device } from '../profile.ts';
import type { Runtime, Step } from '../step.ts';
import { ALL, exactly, type Terms } from '../store/table.ts';
import type { Channel } from './channel.ts';
import { hubState } from './hub-state.ts';
import { addressChanged, changedAddresses, changedSheets } from './unpublished.ts';

/** Small enough that a tap never waits long for the lock. */
const BATCH = 20;

export async function republishAll(step: Step): Promise<void> {
  for (const { address } of await step.list(addressKeys)) addressChanged(step, address);
}

async function linkStateOf(step: Step, link: Link, makeSheet: SheetMaker): Promise<Partial<AddressState>> {
  if (link.transport === 'plain') return plainStateOf(step, link, makeSheet);
  const peer = link.peer.signingKey;
  if (link.state === 'revoked') return { peer, tombstone: await sealTombstone(step, link) };
  if (!needsSheet(link, step.now)) return { peer };
  const sheet = await makeSheet(link);
  const envelope = await sealForPeer(step, link, sheet, { id: newUuid(step.random), type: 'sheet' });
  return { peer, sheet: { envelope, expires: Math.min(expiryOf(link), sheet.to) } };
}

async function stateOf(
  step: Step,
  address: string,
  makeSheet: SheetMaker,
  sheetOnly?: Link,
): Promise<Params<'publish'>> {
  const [keys, link, identity] = await Promise.all([
    requireKeys(step, address),
    sheetOnly ?? linkAt(step, address),
    step.read(device),
  ]);
  const revision = step.tick();
  const epoch = link?.myEpoch ?? keys.market?.epoch;
  const state = {
    epoch,
    revision,
    signingKey: keys.signing.did,
    sealingKey: keys.sealing.did,
    // The hub keeps the one that it has, whose key would take longer to work out than the sheet to seal.
    invite: sheetOnly ? undefined : await inviteStateOf(step, address),
    ...keys.market,
    ...(link && (await linkStateOf(step, link, makeSheet))),
  };
  const sig = await signQuickly('address-state', { device: identity?.key.did, epoch, revision }, keys.signing);
  return { state, sig };
}

/** For addresses in order. */
const spanOf = (some: { address: string }[]): Terms => [some[0]?.address ?? '', exactly(some.at(-1)?.address ?? '')[1]];

/** The links of which only the sheet is old. Sheets are renewed all together, so a few ranges hold what they need. */
async function linksWithOldSheets(step: Step, span: Terms): Promise<Map<string, Link>> {
  const [found, changed] = await Promise.all([
    step.find(links, 'address', span),
    step.list(changedAddresses, span),
    step.list(addressKeys, span),
  ]);
  const byAddress = new Map(found.map((link) => [link.address, link]));
  for (const { address } of changed) byAddress.delete(address);
  return byAddress;
}

async function markPublished(step: Step, published: { address: string; revision: number }[]): Promise<void> {
  const revisions = new Map(published.map(({ address, revision }) => [address, revision]));
  for (const list of [changedAddresses, changedSheets]) {
    for (const { address, since } of await step.list(list, spanOf(published))) {
      if (since < (revisions.get(address) ?? 0)) step.delete(list, address);
    }
  }
  const known = await step.read(hubState);
  step.put(hubState, { ...known, revision: Math.max(known.revision, ...published.map(({ revision }) => revision)) });
}

/** The addresses that the hub has had no room for in this exchange. They stay on their lists, and hold up no others. */
export type Unplaced = Map<string, HubRefusal>;

/** Gives the hub one batch of the addresses on `list`. Resolves to whether there was any. */
export async function publishBatch(
  runtime: Runtime,
  channel: Channel,
  list: typeof changedAddresses,
  unplaced: Unplaced,
): Promise<boolean> {
  const batch = await runtime.step(
    'agent',
    async (step) => {
      const makeSheet = sheetMaker(step);
      const listed = await step.list(list, ALL, { limit: BATCH + unplaced.size });
      const changes = listed.filter(({ address }) => !unplaced.has(address)).slice(0, BATCH);
      const known =
        list === changedSheets && changes.length > 0 ? await linksWithOldSheets(step, spanOf(changes)) : undefined;
      return allFinished(
        changes.map(async ({ address }) => ({
          address,
          params: await stateOf(step, address, makeSheet, known?.get(address)),
        })),
      );
    },
    { isUnseen: true },
  );
  if (batch.length === 0) return false;
  const answers = await allFinished(
    batch.map(({ address, params }) =>
      channel.request('publish', params).catch((error: unknown) => {
        if (!(error instanceof HubRefusal) || !['addresses-full', 'hub-full'].includes(error.code)) throw error;
        return void unplaced.set(address, error);
      }),
    ),
  );
  const placed = batch
    .map((one, index) => ({ ...one, ...answers[index] }))
    .filter(({ address }) => !unplaced.has(address));
  const settle = async (step: Step) => {
    await markPublished(
      step,
      placed.map(({ params, address }) => ({ address, revision: params.state.revision })),
    );
    for (const { address, closed, tombstone } of placed) if (closed) await takeClosedAddress(step, address, tombstone);
  };
  await runtime.step('agent', settle, { isUnseen: list === changedSheets && !placed.some(({ closed }) => closed) });
  return true;
}
