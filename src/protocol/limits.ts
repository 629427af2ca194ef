import { DAY } from '../time/units.ts';

export const MAX_FILE_BYTES = 2 * 1024 ** 3;

export const FILE_LIFETIME = 7 * DAY;

export const MAX_LATE_MINUTES = 24 * 60;

export const MAX_GUEST_LINKS = 200;

/** A link is looked for only in this much of a pasted text. */
export const MAX_PASTED_LENGTH = 4000;
