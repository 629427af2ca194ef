import { useId } from 'react';
import type { Options } from '../ui/fields.tsx';

interface SegmentsProps<T> {
  label: string;
  isLabelShown?: boolean;
  value: T;
  options: Options<T>;
  onChange: (value: T) => void;
}

export function Segments<T extends string | undefined>({
  label,
  isLabelShown,
  value,
  options,
  onChange,
}: SegmentsProps<T>) {
  const name = useId();
  return (
    <fieldset className="segments">
      <legend className={isLabelShown ? undefined : 'unseen'}>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
