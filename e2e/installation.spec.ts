import { expect, test } from './support/fixtures.ts';
import { button, goTo, heading, inviteLink, link, linkPages, start } from './support/steps.ts';

test('the app is installable, under a strict policy, and follows the device’s language until changed', async ({
  stage,
}) => {
  const hub = await stage.hub();
  const { page, context } = await stage.phone(hub.url, { locale: 'ru-RU' });
  await page.getByLabel('Ваше имя').fill('Анна');
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Сегодня')).toBeVisible();
  const devtools = await context.newCDPSession(page);
  await expect.poll(() => devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  const policy = (await fetch(`${hub.url}/people`)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-(inline|eval)'|\*/);

  await page.goto(`${hub.url}/settings`);
  await page.getByLabel('Язык').selectOption('English');
  await page.reload();
  await expect(heading(page, 'Settings')).toBeVisible();
  await goTo(page, 'People');
  await page.goBack();
  await expect(heading(page, 'Settings')).toBeVisible();
});

test('keys lie in IndexedDB only encrypted, under a key that cannot be exported', async ({ stage }) => {
  const { page } = await stage.phone((await stage.hub()).url);
  await start(page, 'Anna');
  const secret = (await inviteLink(page)).split('#p1')[1]?.slice(0, 26) ?? '';
  const stored = await page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
    const transaction = (await result(indexedDB.open('parley'))).transaction(['entries', 'device']);
    const [key, all, secrets] = await Promise.all([
      result<CryptoKey>(transaction.objectStore('device').get('wrapping-key')),
      result(transaction.objectStore('entries').getAll()),
      result<{ iv: BufferSource; ciphertext: ArrayBuffer }[]>(
        transaction.objectStore('entries').getAll(IDBKeyRange.bound('secret', 'secret~')),
      ),
    ]);
    const opened = await Promise.all(
      secrets.map(({ iv, ciphertext }) => crypto.subtle.decrypt({ name: 'AES-GCM', iv }, key, ciphertext)),
    );
    const textOf = (buffers: ArrayBuffer[]) => buffers.map((buffer) => new TextDecoder().decode(buffer)).join();
    return {
      exported: await crypto.subtle.exportKey('raw', key).then(
        () => true,
        () => false,
      ),
      asStored: JSON.stringify(all) + textOf(secrets.map(({ ciphertext }) => ciphertext)),
      decrypted: textOf(opened),
    };
  });
  expect(stored.exported).toBe(false);
  for (const sensitive of [secret, '"secret":']) {
    expect(stored.decrypted).toContain(sensitive);
    expect(stored.asStored).not.toContain(sensitive);
  }
});

test('one person plays both parts at the two addresses, with sample weeks', async ({ stage }) => {
  const hub = await stage.hub();
  const { page: anna, context } = await stage.phone(hub.url);
  const boris = await context.newPage();
  await boris.goto(`http://localhost:${hub.port}`);
  for (const [page, name] of [
    [anna, 'Anna'],
    [boris, 'Boris'],
  ] as const) {
    await page.bringToFront();
    await start(page, name);
    await link(page, 'Add your calendar').click();
    await button(page, 'Try a sample week').click();
    await expect(page.locator('.mark.busy').first()).toBeVisible();
  }
  await linkPages(anna, boris);
  await link(anna, 'Find a time').click();
  await expect(anna.getByRole('radio')).toHaveCount(3);
  await expect(anna.getByText('only a guess')).toBeVisible();
  await button(anna, /^Propose/).click();
  await button(boris, 'Confirm').click();
  await expect(button(anna, 'Add to calendar')).toBeVisible();
});
