import { ScrollText } from 'lucide-react';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { useKept } from '../ui/history.ts';
import { Empty } from '../ui/Screen.tsx';
import { Timeline } from './Timeline.tsx';
import { activityWords } from './words.ts';

export function PagedLog({ personId, firstPage }: { personId?: string; firstPage: number }) {
  const t = useWords(activityWords);
  const [limit, setLimit] = useKept('log', firstPage);
  const entries = useLive(() => agent.log({ personId, limit: limit + 1 }), limit).data;
  if (!entries) return null;
  if (entries.length === 0) return <Empty icon={ScrollText} title={t.empty} text={t.emptyHint} />;
  return (
    <>
      <Timeline entries={entries.slice(0, limit)} personId={personId} />
      {entries.length > limit && (
        <Button look="plain" onClick={() => setLimit(limit + 50)}>
          {t.earlier}
        </Button>
      )}
    </>
  );
}
