import { STRATEGIES, type Strategy } from '../../src/negotiation/mandate.ts';
import { play, rehearse, type Player } from '../../src/negotiation/rehearse.ts';
import { judge } from '../../src/negotiation/testing/frontier.ts';
import { chanceFrom, FAMILIES, scenarios, USUAL, type Pair } from '../../src/negotiation/testing/scenarios.ts';
import { sum, utility } from '../../src/negotiation/utility.ts';
import { otherRole, type Role } from '../../src/protocol/deals/terms.ts';
import { OPPONENTS, playing, type Opponent } from './opponents.ts';

const COUNT = 1000;

const mean = (numbers: number[]): number => sum(numbers) / numbers.length;
const row = (...cells: (string | number)[]): void =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : cell)).join(' | ')} |`);

function selfPlay(seed: number): void {
  row('scenarios', 'deals made where one exists', 'distance to the frontier', 'Nash ratio');
  for (const [name, family] of Object.entries(FAMILIES)) {
    const scores = scenarios(family, COUNT, seed).flatMap((pair) => judge(pair, rehearse(pair).terms) ?? []);
    const distances = scores.flatMap(({ distance }) => distance ?? []);
    const made = `${((100 * distances.length) / scores.length).toFixed(1)}%`;
    row(name, made, mean(distances), mean(scores.map(({ nash }) => nash)));
  }
}

/** No deal counts as 0. */
function meanUtility(strategy: Strategy, role: Role, opponent: Opponent, pairs: Pair[]): number {
  return mean(
    pairs.map((pair, index) => {
      const players = {
        [role]: playing(strategy)(pair[role]),
        [otherRole(role)]: opponent(pair[otherRole(role)], chanceFrom(index)),
      } as Record<Role, Player>;
      const { terms } = play(players, USUAL.maxRounds);
      return terms ? utility(pair[role], terms) : 0;
    }),
  );
}

/** Whether the default did at least as well as every plain curve, against each opponent and in each role. */
export function run(seed: number): boolean {
  selfPlay(seed);
  console.log();
  const pairs = scenarios(USUAL, COUNT, seed);
  let hasPassed = true;
  row('against', 'as', ...STRATEGIES, 'verdict');
  for (const [name, opponent] of Object.entries(OPPONENTS)) {
    for (const role of ['buyer', 'seller'] as const) {
      const utilities = STRATEGIES.map((strategy) => meanUtility(strategy, role, opponent, pairs));
      const isBest = utilities[0] === Math.max(...utilities);
      hasPassed &&= isBest;
      row(name, role, ...utilities, isBest ? 'ok' : 'BEHIND');
    }
  }
  return hasPassed;
}
