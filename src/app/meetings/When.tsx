import type { ComponentProps } from 'react';
import type { Interval } from '../../time/intervals.ts';
import { useFormats } from '../state/formats.ts';
import { ChoiceRow } from '../ui/ChoiceRow.tsx';

function SlotText({ slot }: { slot: Interval }) {
  const formats = useFormats();
  return (
    <>
      {formats.day(slot[0])}, <span className="unbroken">{formats.times(slot)}</span>
    </>
  );
}

export const When = ({ slot, isOff }: { slot: Interval; isOff?: boolean }) => (
  <p className={isOff ? 'when struck' : 'when'}>
    <SlotText slot={slot} />
  </p>
);

export const SlotChoice = ({ slot, children, ...choice }: { slot: Interval } & ComponentProps<typeof ChoiceRow>) => (
  <ChoiceRow {...choice}>
    <strong className="row-text">
      <SlotText slot={slot} />
      {children}
    </strong>
  </ChoiceRow>
);
