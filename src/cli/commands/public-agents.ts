import { formatTime } from '../../time/rfc3339.ts';
import { assess } from '../../trust/assess.ts';
import type { Report } from '../output.ts';
import { readAnchors } from '../trust/files.ts';
import { handleIn, lookUp } from '../trust/network.ts';
import { describeCredential, describeReason } from '../trust/wording.ts';

export async function resolve(text: string, { hub }: { hub?: string }): Promise<Report> {
  const { identity, page, fetchedAt } = await lookUp(handleIn(text), hub);
  const { handle, did, routeMode, endpoint, relay, signingKey, sealingKey } = identity;
  return {
    json: { handle, did, route_mode: routeMode, endpoint, signingKey, sealingKey, document: page.document, fetchedAt },
    lines: [
      `${page.name} (${handle})`,
      `DID: ${did}`,
      `Key: ${signingKey}`,
      ...(routeMode === 'direct' ? [`Direct: ${endpoint}`] : []),
      `Relay: ${relay}`,
    ],
  };
}

export async function trust(text: string, options: { hub?: string; anchors?: string }): Promise<Report> {
  const own = await readAnchors(options.anchors);
  const view = await lookUp(handleIn(text), options.hub);
  // The agent's own hub may be the agent itself, so only a hub that the person named lends its anchors.
  const anchors = options.anchors || !options.hub ? own : view.anchors;
  const { score, reasons, credentials } = await assess(view, anchors, Date.now());
  const { handle } = view.identity;
  const asText = (time?: number) => (time === undefined ? undefined : formatTime(time));
  const shown = credentials.map((one) => ({
    ...one,
    validUntil: asText(one.validUntil),
    statusAsOf: asText(one.statusAsOf),
  }));
  return {
    json: { handle, name: view.page.name, score, reasons, credentials: shown, anchors },
    lines: [
      `${view.page.name} (${handle}): ${score.toFixed(3)}`,
      ...reasons.map(describeReason),
      ...(credentials.length > 0 ? ['Credentials:', ...credentials.map(describeCredential)] : []),
      anchors.length > 0
        ? `Anchors: ${anchors.map(({ name }) => name).join(', ')}.`
        : "Give --anchors FILE, or --hub URL for that hub's anchors.",
    ],
  };
}
