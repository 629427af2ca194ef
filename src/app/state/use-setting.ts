import { useState } from 'react';
import { attempt } from './use-action.ts';

/** A control's value: what the person has just chosen while that is being saved, and otherwise what is stored. */
export function useSetting<T>(stored: T, save: (value: T) => Promise<unknown>): [T, (value: T) => void] {
  const [chosen, setChosen] = useState<{ value: T; isSaved: boolean }>();
  if (chosen?.isSaved && JSON.stringify(chosen.value) === JSON.stringify(stored)) setChosen(undefined);

  async function choose(value: T): Promise<void> {
    const mine = { value, isSaved: false };
    const finish = (outcome?: typeof mine) => setChosen((latest) => (latest === mine ? outcome : latest));
    setChosen(mine);
    try {
      await save(value);
      finish({ value, isSaved: true });
    } catch (error) {
      finish(undefined);
      throw error;
    }
  }

  return [chosen ? chosen.value : stored, (value) => void attempt(() => choose(value))];
}
