import { publishPage } from '../../src/protocol/public/directory-client.ts';
import { CREDENTIALS_V2, TRUST_CONTEXT_URL } from '../../src/trust/context.ts';
import { theirs } from '../../src/trust/testing/digital-bazaar.js';
import { FIRM, party } from '../../src/trust/testing/parties.ts';
import { expect, test } from '../support/fixtures.ts';
import { start } from '../support/steps.ts';

test('the phone checks an Ed25519Signature2020 proof itself, and fetches the code only then', async ({ stage }) => {
  const [anchor, claimCode] = [party('Chamber'), 'a-long-claim-code'];
  const handles = JSON.stringify({ newer: { code: claimCode }, older: { code: claimCode } });
  const hub = await stage.hub({
    args: ['--directory-handles', handles, '--directory-anchors', JSON.stringify([anchor.anchor])],
  });
  const [newer, older] = [party('newer', hub.url), party('older', hub.url)];
  const { proof: _, ...draft } = anchor.issue(older, { claims: FIRM });
  const contexts = [CREDENTIALS_V2, TRUST_CONTEXT_URL, 'https://w3id.org/security/suites/ed25519-2020/v1'];
  const credential = await theirs(anchor.keys.signing).issue('Ed25519Signature2020', {
    ...draft,
    '@context': contexts,
  });
  await publishPage(fetch, { ...newer, claimCode, credentials: [anchor.issue(newer)] }, Date.now());
  await publishPage(fetch, { ...older, claimCode, credentials: [credential] }, Date.now());

  const phone = await stage.phone(hub.url);
  const fetched: string[] = [];
  phone.context.on('request', (request) => fetched.push(request.url()));
  await start(phone.page, 'Anna');
  for (const { handle } of [newer, older]) {
    expect(fetched.join()).not.toContain('suite-2020');
    await phone.page.goto(`${hub.url}/deals/sellers/${handle.host}/${handle.name}`);
    await expect(phone.page.getByText('Chamber has checked who runs this shop.')).toBeVisible();
  }
  expect(fetched.join()).toContain('suite-2020');
  expect(await (await fetch(`${hub.url}/service-worker.js`)).text()).not.toContain('suite-2020');
});
