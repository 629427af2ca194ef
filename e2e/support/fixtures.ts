import { setTimeout } from 'node:timers/promises';
import { test as base, expect } from '@playwright/test';
import { MINUTE, SECOND } from '../../src/time/units.ts';
import { startHubPair, startHubProcess, type HubProcess, type HubSetup } from '../../test/support/processes.ts';
import { startClusteredHub } from '../cluster/hubs.ts';
import { inDays } from './calendars.ts';
import { openPhone, type Phone, type PhoneOptions } from './phone.ts';

export interface Stage {
  hub(setup?: HubSetup): Promise<HubProcess>;
  hubPair(): Promise<[HubProcess, HubProcess]>;
  phone(url: string, options?: PhoneOptions): Promise<Phone>;
}

/** Real hub processes and browsers, all stopped after the test, which fails if a page had a fault. */
export const test = base.extend<{ stage: Stage; isClustered: boolean }>({
  /** Makes each `stage.hub()` two hubs on a NATS cluster. */
  isClustered: [false, { option: true }],
  async stage({ isClustered }, provide, testInfo) {
    // "Tomorrow" must mean the same day from a test's first step to its last.
    const untilMidnight = inDays(1, 0) - Date.now();
    if (untilMidnight < 3 * MINUTE) {
      testInfo.setTimeout(testInfo.timeout + untilMidnight);
      await setTimeout(untilMidnight + SECOND);
    }
    const hubs: HubProcess[] = [];
    const phones: Phone[] = [];
    async function kept<T>(list: T[], starting: Promise<T>): Promise<T> {
      const started = await starting;
      list.push(started);
      return started;
    }
    await provide({
      hub: (setup) => kept(hubs, (isClustered ? startClusteredHub : startHubProcess)(setup)),
      phone: (url, options) => kept(phones, openPhone(url, options)),
      async hubPair() {
        const pair = await startHubPair();
        hubs.push(...pair);
        return pair;
      },
    });
    for (const [index, phone] of phones.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await phone.page
          .screenshot({ path: testInfo.outputPath(`phone-${index}.png`), fullPage: true })
          .catch(() => undefined);
      }
      await phone.close();
    }
    await Promise.all(hubs.map((hub) => hub.stop()));
    expect(phones.flatMap(({ faults }) => faults)).toEqual([]);
  },
});

export { expect };
