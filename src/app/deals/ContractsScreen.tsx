import { FileCheck, FileText } from 'lucide-react';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { usePaging } from '../ui/Paged.tsx';
import { LinkRow } from '../ui/rows.tsx';
import { Empty, Screen } from '../ui/Screen.tsx';
import { contractWords } from './contract-words.ts';
import { deals } from './deals.ts';
import { Missing } from './Missing.tsx';
import { contractPath } from './paths.ts';
import { nameOf } from './threads.ts';
import { useTerms } from './use-terms.ts';

export function ContractsScreen() {
  const t = useWords(contractWords);
  const { line } = useTerms();
  const { date } = useFormats();
  const live = useLive(deals.contracts);
  const [limit, moreOf] = usePaging(30);
  if (!live.data) return <Missing live={live} />;
  return (
    <Screen title={t.contracts} parent="/deals">
      {live.data.length === 0 && <Empty icon={FileText} title={t.none} text={t.noneHow} />}
      <div className="list">
        {live.data.slice(0, limit).map(({ id, item, terms, signedAt, ...contract }) => (
          <LinkRow
            key={id}
            href={contractPath(id)}
            title={item.name}
            detail={`${nameOf(contract.with)} · ${date(signedAt)}`}
          >
            <span className="amount">{line({ price_rub: terms.price_rub })}</span>
          </LinkRow>
        ))}
      </div>
      {moreOf(live.data.length)}
      <LinkButton icon={FileCheck} href="/verify">
        {t.check}
      </LinkButton>
    </Screen>
  );
}
