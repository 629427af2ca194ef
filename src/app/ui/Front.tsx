import type { ReactNode } from 'react';
import { useScreenFocus } from './use-screen-focus.ts';

/** A page for someone who has no identity here. */
export function Front({ title, lead, children }: { title: string; lead?: string; children?: ReactNode }) {
  const screen = useScreenFocus();
  return (
    <div ref={screen} className="front">
      <header>
        <img src="/icon.svg" alt="" width={72} height={72} />
        <h1 tabIndex={-1}>{title}</h1>
        {lead && <p className="lead">{lead}</p>}
      </header>
      {children}
    </div>
  );
}
