import { commandLinePerson } from '../../test/support/processes.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, link, start } from '../support/steps.ts';

test('a scanner that cannot be fetched is explained, and a pasted invite still opens', async ({ stage }) => {
  const { url } = await stage.hub();
  const [{ page }, boris] = await Promise.all([
    stage.phone(url, { serviceWorkers: 'block' }),
    commandLinePerson(url, 'Boris'),
  ]);
  await page.route('**/scanner-*', (route) => route.abort());
  await start(page, 'Anna');
  await link(page, 'Scan').click();
  await expect(page.getByText('The scanner could not be loaded')).toBeVisible();
  await page.getByLabel('Or paste the invite link').fill((await boris.run<{ link: string }>('invite')).link);
  await expect(button(page, 'Ask to link')).toBeVisible();
});
