import { FileCheck, FileQuestionMark, Lock, ShieldAlert, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { pins } from '../../agent/market/sellers.ts';
import type { Contract } from '../../protocol/deals/contract.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { wholeAgent } from '../state/whole-agent.ts';
import { useWords } from '../state/words.ts';
import { FileButton } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { Screen } from '../ui/Screen.tsx';
import { checkContractFile, type FileVerdict } from './contract-file.ts';
import { contractWords } from './contract-words.ts';
import { ContractDetails, handleOf } from './ContractDetails.tsx';

const ICONS = { valid: ShieldCheck, invalid: ShieldAlert, unread: FileQuestionMark };

const pinOf = (handle: string) => wholeAgent.with(({ runtime }) => runtime.view((view) => view.get(pins, handle)));

/** Anybody can sign under any name, so the seller's key is held against the one seen here before. */
function WhoseKey({ seller }: Pick<Contract, 'seller'>) {
  const t = useWords(contractWords);
  const handle = handleOf(seller) ?? '';
  const { data: pin, isCurrent } = useLive(() => pinOf(handle), handle);
  if (!isCurrent) return null;
  if (!pin) return <Note tone="warning">{t.whoseKeys}</Note>;
  return pin.signingKey === seller.key ? (
    <Note>{t.knownKey(handle)}</Note>
  ) : (
    <Note tone="problem">{t.otherKey(handle)}</Note>
  );
}

function Verdict({ name, verdict }: { name: string; verdict: FileVerdict }) {
  const t = useWords(contractWords);
  const Icon = ICONS[verdict.state];
  return (
    <div className="card stack">
      <header className={`headline ${verdict.state}`}>
        <Icon />
        <h2>{t[verdict.state]}</h2>
      </header>
      <p>{verdict.state === 'valid' ? t.validMeans : t.faults[verdict.fault]}</p>
      <small>{name}</small>
      {verdict.state === 'valid' && <WhoseKey seller={verdict.contract.seller} />}
    </div>
  );
}

/** It needs no profile and no network. */
export default function VerifyScreen() {
  const t = useWords(contractWords);
  const hasIdentity = useApp((state) => !!state.profile);
  const [checked, setChecked] = useState<{ name: string; verdict: FileVerdict }>();

  async function check(file: File): Promise<void> {
    setChecked(undefined);
    setChecked({ name: file.name, verdict: await checkContractFile(file, agent.now()) });
  }

  return (
    <Screen title={t.check} parent={hasIdentity ? '/settings' : '/'}>
      <div role="status">{checked ? <Verdict {...checked} /> : <p className="muted">{t.checkLead}</p>}</div>
      {checked?.verdict.state === 'valid' && <ContractDetails contract={checked.verdict.contract} />}
      <FileButton
        look={checked ? 'tonal' : 'primary'}
        icon={FileCheck}
        onFile={(file) => void attempt(() => check(file))}
      >
        {checked ? t.chooseAnother : t.chooseFile}
      </FileButton>
      {!checked && <Note icon={Lock}>{t.checkPrivate}</Note>}
    </Screen>
  );
}
