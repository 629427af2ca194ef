import type { Anchor } from '../protocol/public/directory-api.ts';
import { keysNamedIn, type Checked, type CheckOne } from './check.ts';
import { parseCredential } from './credential.ts';
import { buildGraph } from './graph.ts';
import { claimedSigner } from './signer.ts';

/**
 * Checks a bundle outwards from the anchors, so that a stranger's credentials cost no proof and no status list. Those
 * that are not reached come back with neither a signer nor a problem. No path leads through `subject`.
 */
export async function checkFromAnchors(
  bundle: unknown[],
  anchors: Anchor[],
  subject: string,
  checkOne: CheckOne,
): Promise<Checked[]> {
  const checked = bundle
    .map(parseCredential)
    .map((credential): Checked => (credential ? { credential } : { problem: 'malformed' }));
  const hints = keysNamedIn(checked.map(({ credential }) => credential));
  for (;;) {
    const { issuers, organizations } = buildGraph(checked, anchors, subject);
    const stands = (key: string): boolean => issuers.has(key) || organizations.has(key);
    const sound = checked.filter(({ signer, problem }) => signer && !problem).map(({ credential }) => credential);
    const keys = [...anchors, ...keysNamedIn(sound), ...hints].filter(({ key }) => stands(key));
    const reached = checked.flatMap(({ credential, signer, problem }, at) => {
      if (!credential || signer || problem) return [];
      const claimed = claimedSigner(credential, keys);
      return 'key' in claimed && stands(claimed.key) ? [{ credential, at }] : [];
    });
    if (reached.length === 0) return checked;
    await Promise.all(reached.map(async ({ credential, at }) => (checked[at] = await checkOne(credential, keys))));
  }
}
