import type { AddressState } from '../../protocol/device-api.ts';
import { DAY } from '../../time/units.ts';
import type { SheetMaker } from '../availability/sheet.ts';
import { awaitsAnswer, expiryOf, MAX_TERM_DAYS, needsSheet, type PlainLink } from '../links/link.ts';
import type { Step } from '../step.ts';

/** What the hub needs to answer a plain peer while the phone is off. It can read all of it. */
export async function plainStateOf(step: Step, link: PlainLink, makeSheet: SheetMaker): Promise<Partial<AddressState>> {
  const { endpoint, linkId } = link.peer;
  const terms = awaitsAnswer(link)
    ? { state: 'asked' as const, scopes: link.asked, expires: step.now + MAX_TERM_DAYS * DAY }
    : {
        state: link.state === 'pending' ? ('deciding' as const) : link.state,
        scopes: link.mine.scopes,
        expires: expiryOf(link),
      };
  const plain = { ...terms, linkId, endpoint };
  if (!needsSheet(link, step.now)) return { plain };
  const { from, to, busy, noticeMinutes } = await makeSheet(link);
  return { plain, plainSheet: { from, to, busy, noticeMinutes } };
}
