import { expect, type Page } from '@playwright/test';
import type { Phone } from './phone.ts';
import { goTo } from './steps.ts';

async function switchOnInSettings(page: Page): Promise<void> {
  await goTo(page, 'Settings');
  await page.getByLabel('Ask for my passkey').check();
}

/**
 * Sets a passkey in Settings, and resolves to a way to make its answers faulty, or sound again.
 * A passkey belongs to a host name, so the phone must not be at an IP address.
 */
export async function setPasskey({ page, context }: Phone, switchOn = switchOnInSettings) {
  const devtools = await context.newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: { protocol: 'ctap2', transport: 'internal', hasUserVerification: true, isUserVerified: true },
  });
  const credentials = async () => (await devtools.send('WebAuthn.getCredentials', { authenticatorId })).credentials;
  await switchOn(page);
  await expect.poll(credentials).toHaveLength(1);
  return (fault: { isBadUV?: boolean; isBogusSignature?: boolean } = {}) =>
    devtools.send('WebAuthn.setResponseOverrideBits', { authenticatorId, ...fault });
}
