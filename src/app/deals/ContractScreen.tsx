import { Download } from 'lucide-react';
import type { ContractView } from '../../agent/deals/contract-views.ts';
import { saveFile } from '../../browser/platform.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Screen } from '../ui/Screen.tsx';
import { contractWords } from './contract-words.ts';
import { ContractDetails } from './ContractDetails.tsx';
import { deals } from './deals.ts';
import { Delete } from './Delete.tsx';
import { Missing } from './Missing.tsx';

const save = ({ id, document }: ContractView): void =>
  saveFile(
    new File([JSON.stringify(document, undefined, 2), '\n'], `contract-${id}.jsonld`, { type: 'application/ld+json' }),
  );

export function ContractScreen({ id }: { id: string }) {
  const t = useWords(contractWords);
  const live = useLive(() => deals.contract(id), id);
  const contract = live.data;
  if (!contract) return <Missing live={live} />;
  return (
    <Screen title={t.contract} parent="/deals/contracts">
      <ContractDetails contract={contract.document} myRole={contract.role} />
      <div className="section">
        <Button look="primary" icon={Download} onClick={() => save(contract)}>
          {t.save}
        </Button>
        <small>{t.saveHint}</small>
      </div>
      <Delete what="contract" id={id}>
        <Button icon={Download} onClick={() => save(contract)}>
          {t.save}
        </Button>
      </Delete>
    </Screen>
  );
}
