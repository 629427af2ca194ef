export const DEAL_REFUSALS = {
  'deal-unknown': 'There is no such deal.',
  'deal-open': 'This deal is still going on, so it cannot be deleted yet.',
  'deal-over': 'This deal has been signed, or has ended.',
  'deal-sellers': 'Choose from one to ten sellers.',
  'deal-not-stuck': 'Only talks that are in deadlock can be answered by hand or loosened.',
  'deal-stuck': 'These talks are in deadlock. Loosen the mandate, answer by hand or walk away.',
  'deal-terms': 'Those are not the terms under discussion, or a value is out of range.',
  'deal-too-long': 'These talks cannot go on any longer. Accept their offer or walk away.',
  'bad-allowance': 'Both limits must be above zero, and the daily one no less than that for one deal.',
} as const;
