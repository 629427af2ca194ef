import { DAY } from '../time/units.ts';

/** A device that comes back this long after it last did so publishes its addresses again, which renews them. */
export const RENEW_AFTER = 183 * DAY;
/** What nobody renews is deleted after this, which is at least a year after the device was last seen. */
export const ABANDONED_AFTER = RENEW_AFTER + 365 * DAY;

/** Those that an operator can change are in edge/settings.ts. */
export const LIMITS = {
  /** Of arrays and objects in JSON from outside. */
  nesting: 32,
  /** On one device's connection. */
  requestsInFlight: 1024,
  /** Answers that devices have not yet read. */
  unsentMegabytesPerConnection: 16,
  unsentMegabytes: 128,
  /** Requests after the first that the inviter is told of. */
  lateRequestsPerInvite: 5,
  /** More than one, because a person may open an invite in a tab before installing the app. */
  registrationsPerInvite: 3,
  /** Restored devices of one lineage that need no pass. */
  successorsPerMonth: 5,
  /** On a plain link: the peer's tasks that are kept, and those of them that may wait for the person. */
  tasksPerLink: 200,
  openTasksPerLink: 20,
  /** Refusals that are kept for callers with no credential. */
  strangersTasksPerAddress: 20,
  hooksPerTask: 4,
  streamsPerTask: 8,
  /** A device's requests that a plain peer has not answered. */
  callsPerLink: 50,
} as const;
