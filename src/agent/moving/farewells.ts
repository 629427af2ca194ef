import { addressUrl, parseAddressUrl } from '../../protocol/address.ts';
import { isWorthRetrying, type RelayReply } from '../../protocol/relay.ts';
import { allFinished } from '../all-finished.ts';
import { publicHubUrl, sealTombstone } from '../links/keys.ts';
import { requireLink, type Link } from '../links/link.ts';
import type { Runtime, Step } from '../step.ts';
import { sortable, table, until } from '../store/table.ts';
import type { Channel } from '../sync/channel.ts';
import { ownMove } from './account.ts';
import { takeClosedAddress } from './closed-address.ts';
import { nextTry, type Tries } from './patience.ts';

/** A move notice that is still to be left at an address on a former hub. */
interface Farewell extends Tries {
  url: string;
  linkId: string;
}

const keyOf = ({ url }: Pick<Farewell, 'url'>): string => encodeURIComponent(url);
const farewells = table<Farewell, 'due'>('farewell', keyOf, { due: ({ dueAt }) => [sortable(dueAt)] });

export async function planFarewell(step: Step, link: Link, url: string): Promise<void> {
  const isHere = url === addressUrl(await publicHubUrl(step), link.address);
  if (isHere || parseAddressUrl(url)?.address !== link.address || (await step.get(farewells, keyOf({ url })))) return;
  step.put(farewells, { url, linkId: link.id, tries: 0, dueAt: 0 });
}

async function requestFor(step: Step, { linkId }: Farewell) {
  const link = await requireLink(step, linkId);
  const isEnded = link.state === 'revoked' && link.transport === 'sealed';
  const tombstone = isEnded ? await sealTombstone(step, link) : undefined;
  return { kind: 'parley.moved', move: await ownMove(step, link), tombstone } as const;
}

async function takeAnswer(step: Step, farewell: Farewell, reply: RelayReply): Promise<void> {
  const again = isWorthRetrying(reply) && nextTry(farewell, step.now);
  if (again) return step.put(farewells, again);
  step.delete(farewells, keyOf(farewell));
  const { address } = await requireLink(step, farewell.linkId);
  if (reply.kind === 'parley.envelope') await takeClosedAddress(step, address, reply.envelope);
  if (reply.kind === 'parley.refused' && reply.code === 'not-allowed')
    await takeClosedAddress(step, address, undefined);
}

/** Resolves to whether any was due. */
export async function leaveFarewells(runtime: Runtime, channel: Channel): Promise<boolean> {
  const due = await runtime.view((view) => view.find(farewells, 'due', until(view.now)));
  await allFinished(
    due.map(async (farewell) => {
      const request = await runtime.step('agent', (step) => requestFor(step, farewell));
      const reply = await channel.request('ask', { url: farewell.url, request });
      await runtime.step('agent', (step) => takeAnswer(step, farewell, reply));
    }),
  );
  return due.length > 0;
}
