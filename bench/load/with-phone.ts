import { openPhone, type Phone, type PhoneOptions } from '../../e2e/support/phone.ts';
import { startHubProcess } from '../../test/support/processes.ts';

/** A new hub, and a new browser on its Welcome. */
export async function withPhone<T>(options: PhoneOptions, work: (phone: Phone, url: string) => Promise<T>): Promise<T> {
  const hub = await startHubProcess();
  try {
    const phone = await openPhone(hub.url, options);
    return await work(phone, hub.url).finally(() => phone.close());
  } finally {
    await hub.stop();
  }
}
