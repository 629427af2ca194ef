// The four messages of the example in Trusted Persons 0.1 (CC BY 4.0, a2aprotocol.ru), with the dates moved ahead.

const DAY = 86_400_000;
// Read once, so that a run across midnight keeps its dates.
const NOW = Date.now();

/** The draft's 10 November is three days from now. Its times are in Moscow. */
export const onNovember = (day: number, time: string): string =>
  `${new Date(NOW + (day - 7) * DAY).toISOString().slice(0, 10)}T${time}:00+03:00`;

export function recordedExchange(linkId = 'lk_7f3a') {
  const slot = [onNovember(11, '15:00'), onNovember(11, '16:00')] as const;
  const busy = [
    [onNovember(10, '09:00'), onNovember(10, '13:00')],
    [onNovember(11, '10:00'), onNovember(11, '14:30')],
  ] as const;
  return {
    query: { kind: 'tp.availability.query', linkId, from: onNovember(10, '09:00'), to: onNovember(12, '19:00') },
    answer: { kind: 'tp.availability.answer', linkId, busy },
    propose: { kind: 'tp.meeting.propose', linkId, slot, place: 'по видеосвязи' },
    confirm: { kind: 'tp.meeting.confirm', linkId, slot, status: 'accepted', confirmedByHuman: true },
  };
}

/** Times as Parley spells them. */
export const inUtc = (times: readonly string[]): string[] =>
  times.map((time) => new Date(time).toISOString().replace('.000', ''));
