import { always, type Rules } from '../rule.ts';
import { receiveNotice } from './notices.ts';

export const arrivalRules: Rules<'tp.arrival.notice'> = {
  'tp.arrival.notice': { level: always(1), envelope: 'notify', scope: 'arrival', receive: receiveNotice },
};
