import { Bot, Check, UserCheck } from 'lucide-react';
import { useId, useState } from 'react';
import type { Limits } from '../../agent/deals/allowance.ts';
import { granting } from '../../agent/deals/deals.ts';
import { explainCode } from '../shell/problems.ts';
import { agent } from '../state/agent.ts';
import { useAction } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/fields.tsx';
import { Screen } from '../ui/Screen.tsx';
import { allowanceWords } from './allowance-words.ts';
import { deals } from './deals.ts';
import { Missing } from './Missing.tsx';
import { Problem, showFirstProblem, TermField } from './TermField.tsx';
import { valueIn } from './typed-terms.ts';
import { useTerms } from './use-terms.ts';

function Confirm({ limits, onClose }: { limits: Limits; onClose: () => void }) {
  const t = useWords(allowanceWords);
  const { rubles } = useTerms();
  const [isBusy, run] = useAction();

  async function grant(): Promise<void> {
    const action = granting(limits);
    await agent.perform(action, await agent.approve(action));
    onClose();
  }

  return (
    <Dialog title={t.confirmTitle} onClose={onClose}>
      <p>{t.confirmText(rubles(limits.perOperationRub), rubles(limits.perDayRub))}</p>
      <Button look="primary" disabled={isBusy} onClick={() => run(grant)}>
        {t.confirm}
      </Button>
    </Dialog>
  );
}

function LimitsForm({ granted }: { granted?: Limits }) {
  const t = useWords(allowanceWords);
  const spell = useTerms();
  const id = useId();
  const [each, setEach] = useState(granted ? spell.typed('price_rub', granted.perOperationRub) : '');
  const [daily, setDaily] = useState(granted ? spell.typed('price_rub', granted.perDayRub) : '');
  const [problem, setProblem] = useState<{ field: 'each' | 'daily'; text?: string }>();
  const [asked, setAsked] = useState<Limits>();

  function refuse(field: 'each' | 'daily', text?: string): void {
    setProblem({ field, text });
    showFirstProblem();
  }

  function submit(): void {
    const [perOperationRub, perDayRub] = [valueIn('price_rub', each), valueIn('price_rub', daily)];
    if (typeof perOperationRub === 'string') return refuse('each', spell.misread('price_rub', perOperationRub));
    if (typeof perDayRub === 'string') return refuse('daily', spell.misread('price_rub', perDayRub));
    if (perDayRub < perOperationRub) return refuse('daily', explainCode('bad-allowance'));
    setProblem(undefined);
    return setAsked({ perOperationRub, perDayRub });
  }

  const problemIn = (field: string) => (problem?.field === field ? id : undefined);
  return (
    <Form className="card stack" onSubmit={submit}>
      <TermField name="price_rub" label={t.perDeal} value={each} problemId={problemIn('each')} onChange={setEach} />
      <TermField name="price_rub" label={t.perDay} value={daily} problemId={problemIn('daily')} onChange={setDaily} />
      <Problem id={id}>{problem?.text}</Problem>
      <Button type="submit">{granted ? t.change : t.grant}</Button>
      {asked && <Confirm limits={asked} onClose={() => setAsked(undefined)} />}
    </Form>
  );
}

export function AllowanceScreen() {
  const t = useWords(allowanceWords);
  const { rubles } = useTerms();
  const [isBusy, run] = useAction();
  const live = useLive(deals.allowance);
  const granted = live.data;
  if (!live.isLoaded || live.error) return <Missing live={live} />;
  return (
    <Screen title={t.title} parent="/deals">
      <div className="card stack">
        <header className="headline" aria-live="polite">
          {granted ? <Bot /> : <UserCheck />}
          <h2>{granted ? t.on(rubles(granted.perOperationRub)) : t.off}</h2>
        </header>
        <p className="muted">{granted ? t.spent(rubles(granted.spentRub), rubles(granted.perDayRub)) : t.lead}</p>
        {granted && (
          <>
            <progress value={granted.spentRub} max={granted.perDayRub} aria-hidden />
            <Button look="danger" disabled={isBusy} onClick={() => run(deals.withdrawAllowance)}>
              {t.withdraw}
            </Button>
          </>
        )}
      </div>
      <LimitsForm key={granted?.grantedAt} granted={granted} />
      <ul className="facts small-print">
        {t.rules.map((rule) => (
          <li key={rule}>
            <Check /> {rule}
          </li>
        ))}
      </ul>
    </Screen>
  );
}
