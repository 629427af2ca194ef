import type { ReactNode } from 'react';
import { actionFor, type Choice, type Decision } from '../../agent/decisions.ts';
import { agent } from '../state/agent.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/Button.tsx';
import { Avatar } from '../ui/rows.tsx';

export type DecisionOf<Kind extends Decision['kind']> = Extract<Decision, { kind: Kind }>;

/** The approval is for the decision as this card drew it, so anything that has changed since is refused. */
export async function approve(decision: Decision, choice?: Choice): Promise<void> {
  const action = actionFor(decision, choice);
  await agent.perform(action, await agent.approve(action));
}

export function DecisionCard({
  decision,
  title,
  children,
}: {
  decision: Decision;
  title: string;
  children: ReactNode;
}) {
  return (
    <article className="card decision stack" aria-label={title}>
      <header>
        <Avatar name={decision.from.name} />
        <strong>{title}</strong>
      </header>
      {children}
    </article>
  );
}

interface YesOrNoProps {
  decision: Decision;
  yes: string;
  no: string;
  onYes: () => Promise<void>;
}

export function YesOrNo({ decision, yes, no, onYes }: YesOrNoProps) {
  const [isBusy, run] = useAction();
  return (
    <div className="pair">
      <Button disabled={isBusy} onClick={() => run(() => agent.decline(decision))}>
        {no}
      </Button>
      <Button look="primary" disabled={isBusy} onClick={() => run(onYes)}>
        {yes}
      </Button>
    </div>
  );
}
