import { expect, test } from 'vitest';
import { inviteLink } from '../invite.ts';
import { parseAnyInvite } from './invite.ts';

const ours = inviteLink(`https://hub.example/a/${'a'.repeat(26)}/`, 'b'.repeat(26));

test('another operator’s link is kept as written, and its code is not part of where the card is looked for', () => {
  const text = 'https://other.example/a/Abc?u=1#Code_9';
  const invite = { text, url: 'https://other.example/a/Abc' };
  expect(parseAnyInvite(`Join me (${text}).`)).toEqual({ ok: true, sealed: false, invite });
});

test.each([
  [ours, { sealed: true }],
  [ours.slice(0, -20), { code: 'invite-mistyped' }],
  [ours.replace(/#.*/, ''), { code: 'invite-mistyped' }],
  [ours.replace('/a/', '/plain/'), { code: 'invite-mistyped' }],
  [ours.replace('#p1', '#p2'), { code: 'invite-too-new' }],
  ['https://other.example/', { code: 'not-an-invite' }],
  ['hello', { code: 'not-an-invite' }],
])('%s is never plain', (text, expected) => expect(parseAnyInvite(text)).toMatchObject(expected));
