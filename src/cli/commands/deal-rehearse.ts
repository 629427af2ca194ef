import { rehearse as rehearsePair, type Rehearsal } from '../../negotiation/rehearse.ts';
import { listOf, type Report } from '../output.ts';
import { joined } from '../wording.ts';
import { readPairs } from '../deals/files.ts';
import { spellReason, spellTerms } from '../deals/wording.ts';

function spellRehearsal({ outcome, terms, moves }: Rehearsal, index: number): string[] {
  return [
    `${index + 1}. ${outcome}${terms ? `: ${spellTerms(terms)}` : ''}`,
    ...moves.map((move) =>
      joined(
        `   ${move.round} ${move.by.padEnd(6)}`,
        move.move === 'offer' ? spellTerms(move.terms) : move.move,
        `(${spellReason(move.reason)})`,
      ),
    ),
  ];
}

function rehearsalJson({ outcome, terms, moves }: Rehearsal) {
  const offers = moves.flatMap((move) =>
    move.move === 'offer' ? [{ round: move.round, by: move.by, terms: move.terms, why: spellReason(move.reason) }] : [],
  );
  const last = moves.at(-1);
  return { outcome, terms: terms ?? null, offers, endedBy: last?.by, why: last && spellReason(last.reason) };
}

export async function rehearse(file: string): Promise<Report> {
  const results = (await readPairs(file)).map(rehearsePair);
  return listOf(results, rehearsalJson, spellRehearsal, 'There are no pairs in it.');
}
