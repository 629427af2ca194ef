const MAX_MEGABYTES = 150;

/** The largest file that is read, and the most that a zip may unpack to. */
export const MAX_CALENDAR_BYTES = MAX_MEGABYTES * 1024 * 1024;

const MESSAGES = {
  empty: 'The calendar file is empty.',
  'not-a-calendar': 'This is not a calendar: an iCalendar (.ics) file in UTF-8, or a zip of them, is needed.',
  'web-page': 'This is a web page, perhaps a login page, not a calendar. Use the export or the .ics address.',
  'cut-short': 'The calendar is cut short, so events may be missing. Export or download it again.',
  'too-large': `The calendar is too large: the limit is ${MAX_MEGABYTES} MB.`,
  'broken-zip': 'The zip is damaged, cut short or protected by a password. Export or download it again.',
  'zip-without-calendar': 'The zip holds no calendar (.ics) file.',
};

export type CalendarErrorCode = keyof typeof MESSAGES;

/** The input as a whole cannot be used, so whatever was known before should stay. */
export class CalendarError extends Error {
  override readonly name = 'CalendarError';
  readonly code: CalendarErrorCode;

  constructor(code: CalendarErrorCode) {
    super(MESSAGES[code]);
    this.code = code;
  }
}
