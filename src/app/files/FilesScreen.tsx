import { Files } from 'lucide-react';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Paged } from '../ui/Paged.tsx';
import { Empty, Screen } from '../ui/Screen.tsx';
import { FileList } from './FileList.tsx';
import { fileWords } from './words.ts';

export default function FilesScreen({ personId }: { personId?: string }) {
  const t = useWords(fileWords);
  const files = useLive(() => agent.files({ personId }), personId).data;
  return (
    <Screen title={t.files} parent={personId ? `/people/${personId}` : '/'}>
      {files?.length === 0 ? (
        <Empty icon={Files} title={t.none} text={t.noneHint} />
      ) : (
        <Paged items={files ?? []} first={30}>
          {(shown) => <FileList files={shown} />}
        </Paged>
      )}
    </Screen>
  );
}
