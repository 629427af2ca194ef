import { Trash2 } from 'lucide-react';
import { Redirect } from 'wouter';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Empty, Screen } from '../ui/Screen.tsx';
import { deals } from './deals.ts';
import { deleteWords } from './delete-words.ts';
import { contractPath } from './paths.ts';
import { dealWords } from './words.ts';

/** Lines in the activity log outlive their deal, which may have been deleted or left behind in a move. */
export function GoneDeal({ id, leadsOn }: { id: string; leadsOn: boolean }) {
  const t = useWords(deleteWords).gone;
  const { myDeals } = useWords(dealWords);
  const { data: contract, isLoaded } = useLive(() => deals.contract(id));
  if (!isLoaded) return null;
  if (contract && leadsOn) return <Redirect to={contractPath(id)} replace />;
  return (
    <Screen title={t.title} parent="/deals">
      <Empty icon={Trash2} title={t.what} text={t.why}>
        <LinkButton href="/deals/mine">{myDeals}</LinkButton>
      </Empty>
    </Screen>
  );
}
