/** Bugs to try the simulation on: a file in src, its text, and what replaces it in the snapshot. */
export const PLANTS = {
  'no-seen-check': ['agent/receive.ts', 'if (await hasSeen(step, link, envelope.id)) return;', ''],
  'no-conflict-check': ['agent/meetings/answers.ts', 'await claimSlots(step, [slot], shown.meeting, despite);', ''],
  'holds-ignored': ['agent/meetings/bookings.ts', 'promised.filter(', '[].filter('],
  'approval-not-bound': ['agent/gate.ts', ' || approval.hash !== fingerprint(action)', ''],
  'approval-reusable': ['agent/gate.ts', 'step.delete(approvals, approvalId);', ''],
  'outbox-kept-on-revocation': ['agent/links/revocation.ts', 'await dropWaiting(step, link.id);', ''],
  'hub-forwards-after-revocation': ['hub/relay/forwarder.ts', 'return isRevoked ?', 'return false ?'],
  'no-wait-for-receipt': [
    'agent/outbox/outcomes.ts',
    "isReceipted(entry.type) && entry.message.kind !== 'parley.receipt'",
    'false',
  ],
  'older-terms-win': ['agent/links/terms.ts', "if (version <= link.theirs.version) return 'stale';", ''],
  'early-cancel-forgotten': ['agent/meetings/cancelling.ts', 'if (!pairing) step.put(', 'if (false) step.put('],
  'write-not-awaited': [
    'agent/runtime.ts',
    'await ports.store.commit(batch);',
    'await ports.store.commit(batch).catch(() => {});',
  ],
  'tombstone-sent-once': ['agent/outbox/outcomes.ts', 'TOMBSTONE_REPEATS = 36', 'TOMBSTONE_REPEATS = 0'],
  'restore-merges-nothing': ['agent/moving/catch-up.ts', 'await mergeMeeting(step, link, meeting);', ';'],
  'restore-hides-a-clash': ['agent/moving/merge-meeting.ts', 'if (clashes) record(', 'if (false) record('],
  'group-stands-early': ['agent/groups/settling.ts', 'required.every(saidYes)', 'required.some(saidYes)'],
  'member-left-waiting': ['agent/groups/settling.ts', 'one === agreed || !isLive(one)', 'one === agreed'],
  'older-outcome-wins': ['agent/groups/rules.ts', ' || message.version <= before.seat.version', ''],
  'two-guests-win': [
    'hub/guests/guest-links.ts',
    'const link = admit(known, visit);',
    'const link = { ...known, seats: 9 };',
  ],
  'no-republishing': ['agent/sync/connection.ts', 'await republishAll(step);', ''],
};
