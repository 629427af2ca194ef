import { CalendarDays, Settings, Store, Sun, Users } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { shellWords } from './words.ts';

const SECTIONS = [
  { name: 'today', href: '/', paths: /^\/($|meetings|find|plan|files|share)/, Icon: Sun },
  { name: 'people', href: '/people', paths: /^\/(people|invite|scan|join|moved|a\/)/, Icon: Users },
  { name: 'calendar', href: '/calendar', paths: /^\/(calendar|hand-over|computer)/, Icon: CalendarDays },
  { name: 'deals', href: '/deals', paths: /^\/deals/, Icon: Store },
  { name: 'settings', href: '/settings', paths: /^\/(settings|verify)/, Icon: Settings },
] as const;

export function Navigation() {
  const t = useWords(shellWords);
  const [path] = useLocation();
  const waiting = useLive(agent.pending).data?.length ?? 0;
  const hasSellers = useApp((state) => state.hasSellers);
  const shown = SECTIONS.filter(({ name, paths }) => name !== 'deals' || hasSellers || paths.test(path));
  return (
    <nav className="navigation" aria-label={t.sections}>
      {shown.map(({ name, href, paths, Icon }) => (
        <Link
          key={name}
          href={href}
          replace={path === href}
          onClick={() => path === href && scrollTo(0, 0)}
          aria-current={paths.test(path) ? 'page' : undefined}
        >
          <Icon />
          {t[name]}
          {name === 'today' && waiting > 0 && <span className="badge">{waiting}</span>}
        </Link>
      ))}
    </nav>
  );
}
