import { TEXT_LIMITS } from '../../protocol/text.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { SwitchRow, TextField } from '../ui/fields.tsx';
import { groupWords } from './words.ts';

export interface RoundDetails {
  note?: string;
  deadline?: number;
  showsAnswers?: boolean;
}

interface RoundFieldsProps {
  details: RoundDetails;
  onChange: (details: RoundDetails) => void;
  mayShowAnswers: boolean;
}

export function RoundFields({ details, onChange, mayShowAnswers }: RoundFieldsProps) {
  const t = useWords(groupWords);
  const formats = useFormats();
  const { note = '', deadline, showsAnswers = false } = details;
  return (
    <>
      <TextField
        label={t.note}
        value={note}
        onChange={(text) => onChange({ ...details, note: text })}
        maxLength={TEXT_LIMITS.note}
      />
      <TextField
        type="datetime-local"
        label={t.deadline}
        defaultValue={deadline ? formats.toField(deadline) : ''}
        onChange={(value) => onChange({ ...details, deadline: formats.fromField(value) })}
      />
      {mayShowAnswers && (
        <div className="list">
          <SwitchRow
            label={t.showAnswers}
            hint={t.showAnswersHint}
            checked={showsAnswers}
            onChange={(isOn) => onChange({ ...details, showsAnswers: isOn })}
          />
        </div>
      )}
    </>
  );
}
