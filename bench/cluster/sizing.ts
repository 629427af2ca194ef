import type { Costs } from './costs.ts';

// Assumptions, not measurements.
const PEOPLE = 10_000_000;
const LINKS_EACH = 20;
const MESSAGES_A_DAY = 20;
const VISITS_A_DAY = 20;
const WAITING_EACH = 5;
const PEAK_OVER_MEAN = 4;
const USABLE_SHARE = 0.5;
const COPIES = 3;
/** Go lets its heap grow to twice what is live. */
const MEMORY_OVER_HEAP = 2;

/** An address and a sheet for each link; a few for the device and its inbox; one for each waiting message. */
const CELLS_EACH = 2 * LINKS_EACH + 5 + WAITING_EACH;
/** A collected message leaves a cell for up to this many seconds. */
const TRACE_LASTS = 1200;

export function printSizing(costs: Costs): void {
  const atPeak = (eachDay: number): number => Math.round((PEOPLE * eachDay * PEAK_OVER_MEAN) / 86_400);
  const [messages, visits, renewals] = [atPeak(MESSAGES_A_DAY), atPeak(VISITS_A_DAY), atPeak(LINKS_EACH)];
  function cores(side: 'hub' | 'nats'): number {
    const { message, sweeping, visiting, renewal } = costs;
    const micros = messages * (message[side] + sweeping[side]) + visits * visiting[side] + renewals * renewal[side];
    return Math.ceil(micros / 1e6 / USABLE_SHARE);
  }
  const cells = PEOPLE * CELLS_EACH + messages * TRACE_LASTS;
  const memory = cells * costs.heapPerCell * MEMORY_OVER_HEAP * COPIES;
  const disk =
    (PEOPLE * (LINKS_EACH * costs.bytesPerLink + WAITING_EACH * costs.bytesPerMessage) * COPIES) / USABLE_SHARE;

  console.log(
    `\n${PEOPLE} people, at the peak: ${messages} messages, ${visits} visits and ${renewals} renewals a second`,
  );
  console.log(`hubs: ${cores('hub')} cores`);
  console.log(`NATS: ${cores('nats')} cores`);
  console.log(`NATS: ${(memory / 1e9).toFixed(0)} GB of memory, for ${(cells / 1e6).toFixed(0)} million cells`);
  console.log(`NATS: ${(disk / 1e12).toFixed(1)} TB of disk, without files`);
}
