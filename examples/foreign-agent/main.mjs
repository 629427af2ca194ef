// Another operator's agent in miniature, on the stock A2A SDK. It reads commands from standard input, one a line, and
// prints what happens as lines of JSON. docs/plain-links.md lists the commands.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { AgentCard } from '@a2a-js/sdk';
import { DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';
import { createCalled } from './called.mjs';
import { createCalling } from './calling.mjs';
import { PASSPORT_ID, signedCard } from './card.mjs';

const { values: options } = parseArgs({
  options: {
    port: { type: 'string', default: '8790' },
    name: { type: 'string', default: 'Борис' },
    // These two show how the other side treats a card that it should not trust.
    passport: { type: 'string', default: 'active' },
    signature: { type: 'string', default: 'good' },
  },
});

const report = (event) => console.log(JSON.stringify(event));
const app = express();
const server = app.listen(Number(options.port), '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}`;

const { card, jwks } = await signedCard(url);
if (options.signature === 'broken') card.description += ' Изменено после подписи.';
if (options.signature === 'none') card.signatures = [];

const memory = { invite: undefined, link: undefined, busy: [] };
const store = new InMemoryTaskStore();
const called = createCalled(memory, store, report);
const calling = createCalling(memory, `${url}/.well-known/agent-card.json`, report);
const requestHandler = new DefaultRequestHandler(card, store, called);

app.get('/.well-known/agent-card.json', (_request, response) => response.json(AgentCard.toJSON(card)));
app.get('/.well-known/jwks.json', (_request, response) => response.json(jwks));
app.get('/passport.json', (_request, response) => response.json({ id: PASSPORT_ID, status: options.passport }));
// The SDK's own limit of 100 kB leaves no room for a file.
app.use(
  '/a2a',
  express.json({ limit: '24mb' }),
  jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }),
);

const commands = new Map(
  Object.entries({
    invite() {
      memory.invite = `${url}/invite#${randomBytes(16).toString('hex')}`;
      report({ event: 'invite', link: memory.invite });
    },
    busy(json) {
      memory.busy = JSON.parse(json);
      report({ event: 'busy' });
    },
    yes: () => called.decide(true),
    no: () => called.decide(false),
    join: (link) => calling.join(link, options.name),
    send: (json) => calling.send(JSON.parse(json)),
    offer: (path) => calling.offer(path),
  }),
);

async function obey(line) {
  const [name, ...words] = line.trim().split(' ');
  if (!commands.has(name)) throw new Error(`The commands are: ${[...commands.keys()].join(', ')}.`);
  await commands.get(name)(words.join(' '));
}

report({ event: 'ready', url });
createInterface(process.stdin)
  .on('line', (line) => void obey(line).catch(({ message }) => report({ event: 'error', message })))
  .on('close', () => process.exit());
