import { scopesArgument, timeArgument } from '../arguments.ts';

export const SCOPES = [
  '--scopes <a,b>',
  'some of availability, meeting, files, arrival (default: all)',
  scopesArgument,
] as const;
export const FROM = ['--from <time>', 'the start, in RFC 3339', timeArgument] as const;
export const TO = ['--to <time>', 'the end, in RFC 3339', timeArgument] as const;
export const NOTE = ['--note <text>', 'a few words for them'] as const;
export const DESPITE_CONFLICT = ['--despite-conflict', 'go on although the time is taken'] as const;
export const JOIN_CODE = ['--join-code <code>', "the hub's join code, or an invite link from someone on it"] as const;
