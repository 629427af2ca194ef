import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startForeignAgent } from '../support/foreign-agent.ts';
import { firstPending, stoppedAfterTest } from '../support/linked-commands.ts';
import { commandLinePerson, scratchFolder, startHubProcess } from '../support/processes.ts';
import { inUtc, onNovember, recordedExchange } from '../support/recorded-exchange.ts';
import { calendarFile } from '../support/scenes.ts';

const { query, answer, propose, confirm } = recordedExchange();
const COMPLETED = 'TASK_STATE_COMPLETED';
const PATIENTLY = { timeout: 20_000 };

async function scene() {
  const foreign = await startForeignAgent();
  onTestFinished(() => foreign.stop());
  const hub = stoppedAfterTest(await startHubProcess({ args: ['--allow-host', foreign.host] }));
  const anna = await commandLinePerson(hub.url, 'Anna', '--zone', 'Europe/Moscow', '--hours', '00:00-24:00');
  return { foreign, anna };
}

type Scene = Awaited<ReturnType<typeof scene>>;

async function foreignAgentAsks({ foreign, anna }: Scene): Promise<void> {
  await anna.run('calendar', 'add', calendarFile(answer.busy.map(([from, to]) => [Date.parse(from), Date.parse(to)])));
  // No command is running, so the phone is off.
  const busy = await foreign.send(query);
  expect(busy).toMatchObject({ state: COMPLETED, data: { kind: answer.kind, busy: answer.busy.map(inUtc) } });
  await foreign.propose(propose);
  await anna.run('approve', await firstPending(anna));
  const linkId = busy.data?.linkId;
  expect((await foreign.next('answer')).data).toEqual({ ...confirm, linkId, slot: inUtc(confirm.slot) });
  expect(await anna.run('meetings')).toMatchObject([{ status: 'confirmed', place: propose.place }]);
}

async function parleyAsks({ foreign, anna }: Scene): Promise<void> {
  await foreign.setBusy(answer.busy);
  const range = ['--from', onNovember(10, '09:00'), '--to', onNovember(10, '14:00'), '--minutes', '60'];
  const { slots } = await anna.run<{ slots: string[][] }>('find', 'Борис', ...range);
  expect(slots).toEqual([inUtc([onNovember(10, '13:00'), onNovember(10, '14:00')])]);
  await anna.run('propose', 'Борис', '--at', propose.slot[0], '--minutes', '60', '--place', propose.place);
  expect(await foreign.decide(propose.kind)).toEqual({
    ...propose,
    linkId: expect.any(String),
    slot: inUtc(propose.slot),
  });
  await expect.poll(() => anna.run('meetings'), PATIENTLY).toMatchObject([{ status: 'confirmed' }]);
}

async function parleyInvites({ foreign, anna }: Scene): Promise<void> {
  await foreign.join((await anna.run<{ link: string }>('invite')).link);
  const { stdout } = await anna.attempt('pending');
  for (const words of ['Not end-to-end encrypted', 'Условный оператор', 'signature checked', 'status not checked']) {
    expect(stdout).toContain(words);
  }
  await anna.run('approve', stdout.split(' ')[0]!);
  expect((await foreign.next('answer')).data).toMatchObject({
    kind: 'tp.link.accept',
    linkId: expect.stringMatching(/^lk_[a-z2-7]{26}$/),
  });
}

async function foreignAgentInvites({ foreign, anna }: Scene): Promise<void> {
  const invite = await foreign.invite();
  expect(await anna.run('join', invite, '--name', 'Борис')).toMatchObject({ state: 'pending', sealed: false });
  expect(await foreign.decide('tp.link.request')).toEqual({
    kind: 'tp.link.request',
    invite,
    scopes: ['availability', 'meeting', 'files', 'arrival'],
    displayName: 'Anna',
  });
}

test('Parley invites, and is asked as in the draft; then an arrival, a file and a revocation come in', async () => {
  const { foreign, anna } = await scene();
  await parleyInvites({ foreign, anna });
  await foreignAgentAsks({ foreign, anna });

  await foreign.send({ kind: 'tp.arrival.notice', placeRef: propose.place, at: propose.slot[0] });
  expect(await anna.run('meetings')).toMatchObject([{ arrivals: [{ by: 'them' }] }]);

  const [sent, saved, bytes] = [
    join(scratchFolder(), 'план.bin'),
    join(scratchFolder(), 'out'),
    randomBytes(1_200_000),
  ];
  writeFileSync(sent, bytes);
  await foreign.offer(sent);
  await anna.run('approve', await firstPending(anna), '--out', saved);
  expect((await foreign.next('answer')).state).toBe(COMPLETED);
  expect(readFileSync(saved).equals(bytes)).toBe(true);

  await foreign.send({ kind: 'tp.link.revoke' });
  expect(await anna.run('people')).toMatchObject([{ state: 'revoked' }]);
});

test('the foreign agent invites, and is asked as in the draft; then an arrival, a file and a revocation go out', async () => {
  const { foreign, anna } = await scene();
  await foreignAgentInvites({ foreign, anna });
  await expect.poll(() => anna.run('people'), PATIENTLY).toMatchObject([{ state: 'active' }]);
  await parleyAsks({ foreign, anna });

  const [meeting] = await anna.run<{ id: string }[]>('meetings');
  await anna.run('arrived', meeting!.id);
  expect((await foreign.next('received', 'tp.arrival.notice')).data).toMatchObject({ placeRef: propose.place });

  const [path, bytes] = [join(scratchFolder(), 'plan.bin'), randomBytes(1_200_000)];
  writeFileSync(path, bytes);
  await anna.run('send', 'Борис', path);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  expect(Object.keys((await foreign.decide('tp.file.offer'))!).join()).toBe('kind,linkId,name,mediaType,size,sha256');
  expect(await foreign.next('file')).toMatchObject({ name: 'plan.bin', sha256 });
  await expect.poll(() => anna.run('files'), PATIENTLY).toMatchObject([{ state: 'received' }]);

  expect((await anna.attempt('cancel', meeting!.id)).stdout).toContain('Tell them yourself');
  await anna.run('revoke', 'Борис');
  await foreign.next('received', 'tp.link.revoke');
});

test('Parley invites, and then asks at the return address', async () => {
  const both = await scene();
  await parleyInvites(both);
  await parleyAsks(both);
});

test('the foreign agent invites, and then asks at the return address', async () => {
  const both = await scene();
  await foreignAgentInvites(both);
  await foreignAgentAsks(both);
});
