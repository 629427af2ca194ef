import { always, type Rules } from '../rule.ts';
import { receiveAccount } from './catch-up.ts';
import { followPeer } from './peer-move.ts';

export type MovingKind = 'parley.link.move' | 'parley.link.catch-up';

// A move is logged where it is followed, since its notice can also come from a hub or by hand.
const common = { level: always(0), beforeAccept: true, unlogged: true, sealedOnly: true };

export const movingRules: Rules<MovingKind> = {
  'parley.link.move': {
    ...common,
    envelope: 'notify',
    receive: async ({ step, link, message }) => ((await followPeer(step, link, message.move)) ? {} : 'stale'),
  },
  'parley.link.catch-up': { ...common, envelope: 'quiet', receive: receiveAccount },
};
