import { Check, CheckCheck, ChevronRight, Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Delivery } from '../../agent/log.ts';
import { shellWords } from '../shell/words.ts';
import { useWords } from '../state/words.ts';

interface RowProps {
  lead?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}

const content = ({ lead, title, detail, children }: RowProps) => (
  <>
    {lead}
    <span className="row-text">
      {title}
      {detail && <small>{detail}</small>}
    </span>
    {children}
  </>
);

export const Row = (props: RowProps) => <div className="row">{content(props)}</div>;

export const LinkRow = ({ href, ...props }: RowProps & { href: string }) => (
  <Link className="row" href={href}>
    {content(props)}
    <ChevronRight className="chevron" />
  </Link>
);

export function Avatar({ name }: { name: string }) {
  const initials = name.split(/\s+(?:(?:[&/+–—и-]|and)\s+)?/, 2).map((word) => Array.from(word)[0]);
  return (
    <span className="avatar" aria-hidden>
      {initials.join('').toUpperCase()}
    </span>
  );
}

const DELIVERY_ICONS = { queued: Clock, 'at-hub': Check, delivered: CheckCheck, dropped: X };

export function DeliveryMark({ delivery }: { delivery: Delivery }) {
  const t = useWords(shellWords);
  const Icon = DELIVERY_ICONS[delivery];
  return (
    <span className="delivery">
      <Icon /> {t.delivery[delivery]}
    </span>
  );
}
