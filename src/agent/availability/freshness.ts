import type { Step } from '../step.ts';
import { single } from '../store/table.ts';

/** When the sheets were last renewed; 0 once something behind them has changed. */
export const sheetsRenewedAt = single('sheets-renewed-at', 0);

export const sheetsChanged = (step: Step): void => step.put(sheetsRenewedAt, 0);
