import { expect, test } from 'vitest';
import { withProof, type Json } from '../protocol/data-integrity.ts';
import type { Anchor, HeldList, Reference } from '../protocol/public/directory-api.ts';
import { signPage } from '../protocol/public/directory-page.ts';
import type { RuProfile } from '../protocol/ru-profile.ts';
import { formatTime } from '../time/rfc3339.ts';
import { DAY } from '../time/units.ts';
import { assess } from './assess.ts';
import { wrongNumber } from './credential.ts';
import { issueReceipt } from './issue.ts';
import { signStatusList } from './status-list.ts';
import { FIRM, party, type Party } from './testing/parties.ts';

const NOW = Date.now();
const [anchor, shop, bank, stranger] = [party('anchor'), party('shop'), party('bank'), party('stranger')];
const verified = anchor.issue(shop, { claims: FIRM });
const ACCREDITS = { kind: 'IssuerAccreditation', claims: { legalName: 'Bank' } } as const;
const ENDORSES = { kind: 'Endorsement' } as const;
const STATUS = { url: 'https://hub.example/list', index: 9 };

interface Extras {
  references?: Reference[];
  statusLists?: HeldList[];
  profile?: RuProfile;
}

const assessed = (credentials: Json[], { profile, ...extras }: Extras = {}, anchors: Anchor[] = [anchor.anchor]) =>
  assess(
    { page: signPage({ ...shop, credentials, profile }, NOW), references: [], statusLists: [], ...extras },
    anchors,
    NOW,
  );

const scoreOf = async (...given: Parameters<typeof assessed>) => (await assessed(...given)).score;

const list = (by: Party, revoked: number[], age = 0, url = STATUS.url): Extras => ({
  statusLists: [
    {
      url: STATUS.url,
      credential: signStatusList(url, revoked, by.keys.signing, NOW),
      fetchedAt: formatTime(NOW - age),
    },
  ],
});

const reference = (buyer: Party, deals: number, credentials = [anchor.issue(buyer)], seller = shop): Reference => ({
  receipts: Array.from({ length: deals }, (_, deal) =>
    issueReceipt(buyer.keys.signing, seller.subject, [buyer.name, deal], NOW),
  ),
  credentials,
});

test("an edge is worth as much as its issuer's authority, and only the best one counts", async () => {
  expect(await assessed([verified])).toMatchObject({
    score: 0.6,
    reasons: [{ code: 'verified', issuer: 'anchor', anchor: 'anchor' }],
    credentials: [FIRM],
  });
  expect(await assessed([bank.issue(shop), anchor.issue(bank, ACCREDITS)])).toMatchObject({
    score: 0.48,
    reasons: [{ code: 'verified', issuer: 'Bank', anchor: 'anchor' }],
    credentials: [{ issuer: 'Bank' }],
  });
  expect(await scoreOf([bank.issue(shop, ENDORSES), anchor.issue(bank)])).toBe(0.2);
  expect(await scoreOf([verified], {}, [{ ...anchor.anchor, authority: 0.5 }])).toBe(0.3);
  expect(await scoreOf([verified, verified, anchor.issue(shop, ENDORSES)])).toBe(0.6);
  expect(await assessed([verified], {}, [])).toMatchObject({ score: 0, reasons: [{ code: 'no-anchors' }] });
});

test.each<[string, Json[]]>([
  ['bad-signature', [{ ...verified, credentialSubject: { ...shop.subject, ...FIRM, legalName: 'Another' } }]],
  ['expired', [anchor.issue(shop, { validDays: 1 }, NOW - 2 * DAY)]],
  ['not-yet-valid', [anchor.issue(shop, {}, NOW + DAY)]],
  ['bad-number', [anchor.issue(shop, { claims: { inn: '9900000018' } })]],
  ['self-issued', [shop.issue(shop)]],
  ['untrusted-issuer', [party('anchor').issue(shop)]],
  // Being verified is no licence to verify others.
  ['untrusted-issuer', [bank.issue(shop), anchor.issue(bank)]],
  // The same handle, under the key of whoever held it before.
  ['other-subject', [anchor.issue(party('shop'))]],
  ['other-type', [anchor.issue(shop, { kind: 'CompletedDeal' })]],
  ['status-unknown', [anchor.issue(shop, { status: STATUS })]],
  ['malformed', [{ proof: 1 }]],
])('%s earns nothing', async (objection, credentials) => {
  expect(await assessed(credentials)).toMatchObject({ score: 0, credentials: [{ objection }] });
});

test('a cycle adds nothing, with or without a way into it from an anchor', async () => {
  const ring = [
    shop.issue(bank, ACCREDITS),
    bank.issue(stranger, ACCREDITS),
    stranger.issue(bank, ACCREDITS),
    stranger.issue(shop),
  ];
  expect(await scoreOf(ring)).toBe(0);
  expect(await scoreOf([...ring, anchor.issue(bank, ACCREDITS)])).toBe(0.384);
  expect(await scoreOf([...ring, anchor.issue(shop, ACCREDITS)])).toBe(0.6);
});

test("only the issuer's own, recent list clears a credential, and a revocation never grows stale", async () => {
  const objection = async (extras: Extras) =>
    (await assessed([anchor.issue(shop, { status: STATUS })], extras)).credentials[0]?.objection;
  expect(await objection(list(anchor, [8, 10]))).toBeUndefined();
  expect(await objection(list(anchor, [9]))).toBe('revoked');
  expect(await objection(list(anchor, [9], 30 * DAY))).toBe('revoked');
  expect(await objection(list(anchor, [], 2 * DAY))).toBe('status-unknown');
  expect(await objection(list(shop, []))).toBe('status-unknown');
  expect(await objection(list(stranger, [9]))).toBe('status-unknown');
  expect(await objection(list(anchor, [], 0, 'https://hub.example/another'))).toBe('status-unknown');
  expect(
    await scoreOf([bank.issue(shop), anchor.issue(bank, { ...ACCREDITS, status: STATUS })], list(anchor, [9])),
  ).toBe(0);
});

test("a holder cannot dodge the status list by naming the issuer's key itself", async () => {
  const { proof: _, ...draft } = anchor.issue(shop, { status: STATUS });
  const { id } = anchor.subject;
  const credentials = [
    withProof({ ...draft, issuer: id }, anchor.keys.signing, NOW, `${id}#key-1`),
    shop.issue(anchor),
  ];
  expect(await scoreOf(credentials, list(anchor, []))).toBe(0.6);
  expect(await scoreOf(credentials, list(anchor, [9]))).toBe(0);
});

test('a failed check in its own page halves the score', async () => {
  expect(await scoreOf([verified, { ...verified, validUntil: '2999-01-01T00:00:00Z' }])).toBe(0.3);
  expect(await scoreOf([verified, anchor.issue(shop, { status: STATUS })], list(anchor, [9]))).toBe(0.3);
  const profile = { operator: { inn: '9900000024', ogrn: FIRM.ogrn } } as RuProfile;
  expect((await assessed([verified], { profile })).reasons[1]).toEqual({ code: 'profile-mismatch', effect: -0.3 });
});

test('deals raise the score slowly, and are lost with the credential', async () => {
  const buyers = Array.from({ length: 10 }, (_, index) => reference(party(`buyer${index}`), 1));
  expect(await scoreOf([verified], { references: buyers.slice(0, 1) })).toBe(0.636);
  expect(await scoreOf([verified], { references: [reference(bank, 3)] })).toBe(0.66);
  expect(await assessed([verified], { references: buyers })).toMatchObject({
    score: 0.8,
    reasons: [{}, { deals: 10, buyers: 10 }],
  });
  expect(await scoreOf([], { references: buyers })).toBe(0);
  expect(await scoreOf([verified], { references: Array<Reference>(5).fill(buyers[0]!) })).toBe(0.636);
});

test('no receipt from a throwaway key, a friend of the seller or the seller itself counts, and no forgery harms', async () => {
  const forged = reference(bank, 1);
  const references = [
    reference(stranger, 3, []),
    reference(stranger, 3, [shop.issue(stranger), verified]),
    reference(stranger, 3, [bank.issue(stranger, ENDORSES), anchor.issue(bank)]),
    reference(shop, 3),
    reference(stranger, 3, [anchor.issue(stranger, { claims: FIRM })]),
    reference(bank, 3, undefined, stranger),
    { ...forged, receipts: [{ ...forged.receipts[0], validUntil: '2999-01-01T00:00:00Z' }] },
  ];
  expect(await assessed([verified], { references })).toMatchObject({ score: 0.6, reasons: [{ code: 'verified' }] });
});

test.each([
  [FIRM, undefined],
  [{ inn: '990000000115', ogrn: '304990000000010' }, undefined],
  [{ inn: '990000000116' }, 'inn'],
  [{ inn: '0000000000' }, 'inn'],
  [{ inn: Number(FIRM.inn) }, 'inn'],
  [{ ogrn: '304990000000011' }, 'ogrn'],
  [{ inn: FIRM.inn, ogrn: '304990000000010' }, 'ogrn'],
])('the digits of %j', (claims, wrong) => expect(wrongNumber(claims)).toBe(wrong));
