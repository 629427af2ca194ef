import type { ReactNode } from 'react';
import { useLeave } from '../ui/use-onward.ts';
import { useWords } from '../state/words.ts';
import { ConfirmButton } from '../ui/ConfirmButton.tsx';
import { deals } from './deals.ts';
import { deleteWords } from './delete-words.ts';

const KINDS = {
  deal: { remove: deals.deleteDeal, list: '/deals' },
  contract: { remove: deals.deleteContract, list: '/deals/contracts' },
};

/** `children` are offered before the last tap. */
export function Delete({ what, id, children }: { what: keyof typeof KINDS; id: string; children?: ReactNode }) {
  const t = useWords(deleteWords);
  const leave = useLeave();
  const { remove, list } = KINDS[what];
  return (
    <ConfirmButton
      look="plain"
      label={t[what].action}
      title={`${t[what].action}?`}
      confirm={t.confirm}
      onConfirm={() => remove(id).then(() => leave(list))}
    >
      <p>{t[what].how}</p>
      {children}
    </ConfirmButton>
  );
}
