import { explainCode } from '../shell/problems.ts';
import { useFormats } from '../state/formats.ts';
import { useOnward } from '../ui/use-onward.ts';
import { useWords } from '../state/words.ts';
import { approve, DecisionCard, YesOrNo, type DecisionOf } from '../today/DecisionCard.tsx';
import { Note } from '../ui/Note.tsx';
import { FileSummary } from './parts.tsx';
import { fileWords } from './words.ts';

export default function FileOfferCard({ decision }: { decision: DecisionOf<'tp.file.offer'> }) {
  const t = useWords(fileWords);
  const formats = useFormats();
  const navigate = useOnward();
  const { from, shown, problem } = decision;
  const page = `/files/${shown.file}`;

  async function accept(): Promise<void> {
    await approve(decision);
    navigate(page);
  }

  return (
    <DecisionCard decision={decision} title={t.offers(from.name)}>
      <FileSummary {...shown} />
      {problem ? (
        <Note tone="problem">{explainCode(problem)}</Note>
      ) : (
        <small>{t.offerHint(formats.moment(shown.expires))}</small>
      )}
      <YesOrNo decision={decision} no={t.decline} yes={t.accept} onYes={accept} />
    </DecisionCard>
  );
}
