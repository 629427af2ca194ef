import { MINUTE, SECOND } from '../../../src/time/units.ts';
import { listening, type Answer, type Call } from '../platform/server.ts';
import type { Surroundings } from './surroundings.ts';

const TAKEN: Answer = {
  status: 200,
  body: JSON.stringify({ result: { message: { parts: [{ data: { kind: 'parley.taken' } }] } } }),
};

/** Carries requests between hubs. One that is lost is never answered, and its caller's time limit ends it. */
export const createCalls =
  ({ chance, clock, faults, trace, wire }: Surroundings) =>
  (url: URL, call: Call) =>
    new Promise<Answer>((resolve, reject) => {
      const where = url.hostname.replace('.example', '');
      const label = wire.watchCall(call.body);
      const strikes = (fault: Parameters<typeof faults.strikes>[0]): boolean => faults.strikes(fault, where);
      // Past the caller's patience, so that later messages overtake it, and past a hub's memory for ids.
      const late = (): number => chance.oneOf(SECOND, 3 * SECOND, 12 * SECOND, 12 * MINUTE) * (1 + chance.fraction());

      function arrive(respond: (answer: Answer) => void): void {
        const server = listening.get(url.hostname);
        if (!server) return reject(new Error('the connection was refused'));
        server.emit('request', { ...call, url: url.href }, (answer: Answer) => {
          if (label) trace.note(where, () => `is called with ${label()}: ${gistOf(answer)}`);
          respond(answer);
        });
      }

      // Hubs keep each link's order, so only one that takes a message and then sits on it reorders much.
      if (/"type":"(notify|quiet|tombstone)"/.test(call.body ?? '')) {
        if (strikes('message taken and lost')) return resolve(TAKEN);
        if (strikes('message taken and held back')) {
          clock.after(late(), () => arrive(() => undefined));
          return resolve(TAKEN);
        }
      }
      if (strikes('call dropped')) return chance.odds(0.7) ? reject(new Error('the connection was reset')) : undefined;
      if (strikes('call repeated')) clock.after(late(), () => arrive(() => undefined));
      clock.after(strikes('call delayed') ? late() : chance.between(2, 30), () =>
        arrive((answer) => strikes('answer dropped') || clock.after(chance.between(2, 30), () => resolve(answer))),
      );
    });

const gistOf = ({ status, body }: Answer): string =>
  /"(?:code|type)":"([\w-]+)"/.exec(body)?.[1] ?? /duplicate|taken/.exec(body)?.[0] ?? String(status);
