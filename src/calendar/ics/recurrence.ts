import { RRuleTemporal } from 'rrule-temporal';
import type { Interval } from '../../time/intervals.ts';
import { formatBasicTime } from '../../time/rfc3339.ts';
import { plainRule } from './plain-rule.ts';
import type { Rule } from './schedule.ts';

// The library does not say how much work a rule took, so a rule is tried under each limit in turn and charged for it.
const STEP_LIMITS = [32, 256, 2048, 16_384, 65_536];
const TOTAL_STEPS = 1_000_000;
const LAST_WALL = Date.UTC(9999, 11, 31);

// Rules run on wall times, as if in UTC. In a real zone the library would skip a time that a clock change skips.
const compile = (pattern: string, start: number, limit: number): RRuleTemporal =>
  new RRuleTemporal({
    rruleString: `DTSTART:${formatBasicTime(start)}\nRRULE:${pattern}`,
    maxIterations: limit,
    maxCandidateEvaluations: limit,
  });

export type RuleFailure = 'endless-rule' | 'unreadable-rule';

/** Runs recurrence rules within one allowance of work, so that no calendar can hold the process for long. */
export class Recurrences {
  #stepsLeft = TOTAL_STEPS;

  /** The wall times from `from` to `to`, both included, at which a rule that began at `start` occurs. */
  between({ pattern, until = LAST_WALL }: Rule, start: number, [from, to]: Interval): number[] | RuleFailure {
    const plain = plainRule(pattern, start);
    const [first, last] = [Math.max(from, start), Math.min(to, until, plain?.last ?? Infinity, LAST_WALL)];
    if (last < first) return [];
    if (plain) return this.#spend(plain.cost(last - first + 1)) ? plain.within([first, last]) : 'endless-rule';
    return this.#run(pattern, start, (rule) =>
      rule.between(new Date(first), new Date(last), true).map((time) => time.epochMilliseconds),
    );
  }

  /** True only if the rule is known never to occur from the wall time `from` on. */
  endsBefore({ pattern, until = Infinity }: Rule, start: number, from: number): boolean {
    if (until < from) return true;
    if (from <= start || !pattern.includes('COUNT=')) return false;
    const plain = plainRule(pattern, start);
    if (plain) return plain.last < from;
    return this.#run(pattern, start, (rule) => rule.next(new Date(from), true)) === null;
  }

  #spend(steps: number): boolean {
    if (steps > this.#stepsLeft) return false;
    this.#stepsLeft -= steps;
    return true;
  }

  #run<Result>(pattern: string, start: number, query: (rule: RRuleTemporal) => Result): Result | RuleFailure {
    for (const limit of STEP_LIMITS) {
      if (!this.#spend(limit)) break;
      try {
        return query(compile(pattern, start, limit));
      } catch (error) {
        // The library has no error class for its limits.
        if (!(error instanceof Error && /^Maximum .* exceeded/.test(error.message))) return 'unreadable-rule';
      }
    }
    return 'endless-rule';
  }
}
