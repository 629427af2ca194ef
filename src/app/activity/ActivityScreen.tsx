import { useWords } from '../state/words.ts';
import { Screen } from '../ui/Screen.tsx';
import { PagedLog } from './PagedLog.tsx';
import { activityWords } from './words.ts';

export default function ActivityScreen() {
  const t = useWords(activityWords);
  return (
    <Screen title={t.title} parent="/settings">
      <p className="muted">{t.intro}</p>
      <PagedLog firstPage={50} />
    </Screen>
  );
}
