import { NotFound } from '../shell/NotFound.tsx';
import { explain } from '../shell/problems.ts';
import type { Live } from '../state/use-live.ts';
import { Note } from '../ui/Note.tsx';

/** Stands in for a screen whose subject is still being read, could not be read, or does not exist. */
export function Missing({ live: { error, isLoaded } }: { live: Live<unknown> }) {
  if (error) return <Note tone="problem">{explain(error)}</Note>;
  return isLoaded && <NotFound />;
}
