import { ArrowRight } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useWords } from '../state/words.ts';
import { IconButton } from '../ui/Button.tsx';
import { Form } from '../ui/fields.tsx';
import './ask.css';
import { askWords } from './words.ts';

const loadAnswer = () => import('./Answer.tsx');
const Answer = lazy(loadAnswer);

export function AskField({ exampleName }: { exampleName: string }) {
  const t = useWords(askWords);
  const [text, setText] = useState('');
  const [asked, setAsked] = useState<string>();
  return (
    <>
      <Form className="ask" onSubmit={() => setAsked(text.trim() || undefined)}>
        <input
          aria-label={t.label}
          placeholder={t.example(exampleName.split(' ')[0] ?? '')}
          enterKeyHint="go"
          autoComplete="off"
          value={text}
          onFocus={() => void loadAnswer()}
          onChange={({ target }) => {
            setText(target.value);
            setAsked(undefined);
          }}
        />
        <IconButton type="submit" icon={ArrowRight} label={t.go} />
      </Form>
      <Suspense>{asked && <Answer key={asked} phrase={asked} />}</Suspense>
    </>
  );
}
