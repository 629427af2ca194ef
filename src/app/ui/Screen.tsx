import { ChevronLeft, type LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { shellWords } from '../shell/words.ts';
import { useWords } from '../state/words.ts';
import { IconButton } from './Button.tsx';
import { canGoBack } from './history.ts';
import { useKeptPlace } from './use-kept-place.ts';
import { useScreenFocus } from './use-screen-focus.ts';

interface ScreenProps {
  title: string;
  subtitle?: string;
  /** Where Back leads when the screen was opened by a deep link. */
  parent?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Screen({ title, subtitle, parent, actions, children }: ScreenProps) {
  const t = useWords(shellWords);
  const [, navigate] = useLocation();
  const screen = useScreenFocus();
  useKeptPlace(screen);
  const goBack = (to: string) => (canGoBack() ? history.back() : navigate(to, { replace: true }));

  return (
    <div ref={screen} className="screen">
      <header className={parent ? 'screen-header nested' : 'screen-header'}>
        {parent && <IconButton icon={ChevronLeft} label={t.back} onClick={() => goBack(parent)} />}
        <div>
          <h1 tabIndex={-1}>{title}</h1>
          {subtitle && <p className="muted">{subtitle}</p>}
        </div>
        {actions}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <header>
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Empty({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className="card empty">
      <Icon />
      <strong>{title}</strong>
      <p className="muted">{text}</p>
      {children}
    </div>
  );
}
