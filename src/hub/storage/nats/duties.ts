import type { Logger } from 'pino';
import type { Attend, Duties } from '../storage.ts';
import type { Cells } from './cells.ts';
import { createCharge } from './charge.ts';
import type { Layout } from './layout.ts';
import { BEAT, createRollCall } from './roll-call.ts';

/** Shares the partitions among the living hubs. Whoever has one does its queues' background work, and sweeps it. */
export async function shareDuties(layout: Layout, cells: Cells, now: () => number, log: Logger) {
  const rollCall = createRollCall(layout);
  const attendants = new Map<string, Attend>();
  const dependencies = { layout, cells, me: rollCall.me, attendants, now, log };
  const charges = layout.partitions.map((partition) => createCharge(partition, dependencies));

  async function beat(): Promise<void> {
    rollCall.announce('here');
    await Promise.all(charges.map((charge) => charge.step(rollCall.isMine(charge.partition))));
  }

  await beat();
  const beating = setInterval(() => void beat(), BEAT);

  const duties: Duties = {
    async assume(prefix, attend) {
      attendants.set(prefix, attend);
      for (const charge of charges) charge.resumeWhatIsLeft();
    },
    call: async (queue) => charges[layout.partitionOf(queue).index]?.call(queue),
  };

  return {
    duties,

    held: () => charges.filter((charge) => charge.isHeld()).map(({ partition }) => partition),

    async leave(): Promise<void> {
      clearInterval(beating);
      rollCall.announce('gone');
      // Twice, because the first may only wait for a step that is under way.
      await Promise.all(charges.map((charge) => charge.step(false).then(() => charge.step(false))));
    },
  };
}
