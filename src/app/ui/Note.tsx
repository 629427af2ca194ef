import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { plain: Info, warning: TriangleAlert, problem: CircleAlert };

interface NoteProps {
  tone?: keyof typeof ICONS;
  icon?: LucideIcon;
  action?: ReactNode;
  children: ReactNode;
}

export function Note({ tone = 'plain', icon: Icon = ICONS[tone], action, children }: NoteProps) {
  return (
    <div className={`note ${tone}`} role={tone === 'problem' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}
