import { Bot, UserCheck } from 'lucide-react';
import type { Contract } from '../../protocol/deals/contract.ts';
import { fromSigned, type Role } from '../../protocol/deals/terms.ts';
import { formatHandle, parseHandle } from '../../protocol/public/handle.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { Row } from '../ui/rows.tsx';
import { Section } from '../ui/Screen.tsx';
import { contractWords } from './contract-words.ts';
import { Folded, Quoted, TermList } from './parts.tsx';

const ROLES = ['buyer', 'seller'] as const;

export function handleOf({ id }: Contract['seller']): string | undefined {
  const handle = parseHandle(id);
  return handle && formatHandle(handle);
}

function Signature({ party, role, isMine }: { party: Contract['seller']; role: Role; isMine: boolean }) {
  const t = useWords(contractWords);
  const { date, time } = useFormats();
  const at = Date.parse(party.signedAt);
  const lines = [handleOf(party), `${date(at)}, ${time(at)}`, party.confirmedByHuman ? t.byPerson : t.byAgent];
  return (
    <li className="signature">
      <Row
        lead={party.confirmedByHuman ? <UserCheck /> : <Bot />}
        title={`${t.roles[role]}: ${party.name ?? (isMine ? t.you : t.noName)}`}
        detail={lines.map((line) => line && <span key={line}>{line}</span>)}
      />
    </li>
  );
}

/** Drawn from the signed document alone, for one's own contract and for a stranger's file alike. */
export function ContractDetails({ contract, myRole }: { contract: Contract; myRole?: Role }) {
  const t = useWords(contractWords);
  const { item, terms, steps, buyer } = contract;
  return (
    <>
      <TermList item={item.name ?? item.sku} terms={fromSigned(terms)} />
      {steps.map(({ index, from, note }) => (
        <Quoted key={index} from={t.noteBy[from === buyer.key ? 'buyer' : 'seller']}>
          {note}
        </Quoted>
      ))}
      <Section title={t.signatures}>
        <ul className="list">
          {ROLES.map((role) => (
            <Signature key={role} party={contract[role]} role={role} isMine={role === myRole} />
          ))}
          <li>
            <Folded title={t.keys}>
              {ROLES.map((role) => (
                <Row key={role} title={t.roles[role]} detail={<code>{contract[role].key}</code>} />
              ))}
            </Folded>
          </li>
        </ul>
      </Section>
    </>
  );
}
