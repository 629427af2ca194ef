import { single } from '../store/table.ts';

interface HubState {
  /** The address that the hub gives as its own, which invites carry. */
  publicUrl?: string;
  /** How far the hub's clock is ahead of the device's. */
  clockOffset: number;
  /** The highest revision that the hub has acknowledged. */
  revision: number;
  /** A backup of this device has been restored on another. */
  moved?: boolean;
}

export const hubState = single<HubState>('hub', { clockOffset: 0, revision: 0 });
