import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { expect, test } from 'vitest';
import { actionFor } from '../src/agent/decisions.ts';
import type { Assertion, Authenticator } from '../src/agent/ports.ts';
import { firstDecision, hoursOn } from './support/scenes.ts';
import { approveFirst, createWorld, link, settle } from './support/world.ts';

const sha256 = (data: string | Uint8Array): Buffer => createHash('sha256').update(data).digest();
const newKeys = (algorithm: number) =>
  algorithm === -7
    ? generateKeyPairSync('ec', { namedCurve: 'P-256' })
    : generateKeyPairSync('rsa', { modulusLength: 2048 });

interface Fault {
  client?: object;
  site?: string;
  flags?: number;
  key?: ReturnType<typeof newKeys>['privateKey'];
  instead?: () => Assertion;
}

function softwareAuthenticator(origin: string, algorithm: number) {
  const { publicKey, privateKey } = newKeys(algorithm);
  const state = { fault: {} as Fault, made: [] as Assertion[] };
  const authenticator: Authenticator = {
    create: async () => ({
      id: 'one',
      algorithm,
      publicKey: publicKey.export({ type: 'spki', format: 'der' }).toString('base64url'),
    }),
    async assert(_id, challenge) {
      const { client, site = new URL(origin).hostname, flags = 0b101, key = privateKey, instead } = state.fault;
      if (instead) return instead();
      const said = { type: 'webauthn.get', challenge: Buffer.from(challenge).toString('base64url'), origin, ...client };
      const clientDataJSON = Buffer.from(JSON.stringify(said));
      const authenticatorData = Buffer.concat([sha256(site), Buffer.of(flags, 0, 0, 0, 0)]);
      const signature = sign('sha256', Buffer.concat([authenticatorData, sha256(clientDataJSON)]), key);
      state.made.push({ authenticatorData, clientDataJSON, signature });
      return { authenticatorData, clientDataJSON, signature };
    },
  };
  return Object.assign(state, { authenticator });
}

function dismiss(): never {
  throw new Error('NotAllowedError');
}

test.each([-7, -257])('with a passkey of algorithm %i, only a true assertion approves', async (algorithm) => {
  const world = createWorld();
  const hub = await world.hub();
  const device = softwareAuthenticator(hub.url, algorithm);
  const anna = await world.person(hub, 'Anna', 'UTC', { authenticator: device.authenticator });
  const boris = await world.person(hub, 'Boris');
  await expect(boris.addPasskey()).rejects.toMatchObject({ code: 'unsupported' });
  await anna.addPasskey();
  await expect(anna.addPasskey()).rejects.toMatchObject({ code: 'passkey-exists' });
  const id = await boris.propose(await link(anna, boris), { slots: [hoursOn(1, 10)] });
  await settle(boris, anna);
  const action = actionFor(await firstDecision(anna));
  await anna.approve(action);

  const faults: Fault[] = [
    { instead: dismiss },
    // A replay of the assertion for this very action.
    { instead: () => device.made.at(-1) ?? dismiss() },
    { client: { type: 'webauthn.create' } },
    { client: { origin: 'https://other.example' } },
    { client: { crossOrigin: true } },
    { site: 'other.example' },
    { flags: 0b001 },
    { flags: 0b100 },
    { key: newKeys(algorithm).privateKey },
  ];
  for (const fault of faults) {
    device.fault = fault;
    for (const attempt of [() => anna.approve(action), anna.makeBackup, anna.removePasskey]) {
      await expect(attempt()).rejects.toMatchObject({ code: 'not-approved' });
    }
  }

  device.fault = {};
  await approveFirst(anna);
  expect((await anna.meeting(id))?.status).toBe('confirmed');
  expect(JSON.stringify(await anna.makeBackup())).not.toContain('publicKey');
  expect(await anna.passkey()).toBe(true);
  await anna.removePasskey();
  expect(await anna.passkey()).toBe(false);
});
