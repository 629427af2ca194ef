import { TEXT_LIMITS } from '../../protocol/text.ts';
import { useWords } from '../state/words.ts';
import { TextField } from '../ui/fields.tsx';
import type { RequestProps } from './request.ts';
import { findWords } from './words.ts';

export function TitleAndPlace({ request, onChange }: RequestProps) {
  const t = useWords(findWords);
  return (
    <div className="pair">
      {(['title', 'place'] as const).map((part) => (
        <TextField
          key={part}
          label={t[part]}
          value={request[part] ?? ''}
          onChange={(text) => onChange({ [part]: text })}
          maxLength={TEXT_LIMITS[part]}
        />
      ))}
    </div>
  );
}
