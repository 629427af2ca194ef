import { always, type Rules } from '../rule.ts';
import { receiveOffer, refuseOffer } from './accepting.ts';
import { receiveClose } from './offering.ts';

export const fileRules: Rules<'tp.file.offer' | 'parley.file.accept' | 'parley.file.close'> = {
  'tp.file.offer': { level: always(1), envelope: 'notify', scope: 'files', receive: receiveOffer, refuse: refuseOffer },
  'parley.file.accept': { level: always(3), envelope: 'quiet', unlogged: true, receive: async () => 'stale' },
  'parley.file.close': {
    level: ({ outcome }) => (outcome === 'received' || outcome === 'failed' ? 0 : 1),
    envelope: 'quiet',
    receive: receiveClose,
  },
};
