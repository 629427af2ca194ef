import { commonScopes, type Scope } from '../../protocol/scopes.ts';
import { useWords } from '../state/words.ts';
import { SwitchRow } from '../ui/fields.tsx';
import { linkWords } from './words.ts';

interface ScopeSwitchesProps {
  offered: readonly Scope[];
  chosen: readonly Scope[];
  onChange: (chosen: Scope[]) => void;
}

export function ScopeSwitches({ offered, chosen, onChange }: ScopeSwitchesProps) {
  const t = useWords(linkWords);
  return offered.map((scope) => (
    <SwitchRow
      key={scope}
      label={t.scope[scope]}
      hint={t.scopeHint[scope]}
      checked={chosen.includes(scope)}
      onChange={(isOn) => onChange(isOn ? commonScopes([...chosen, scope]) : chosen.filter((other) => other !== scope))}
    />
  ));
}

export function useScopeList(): (scopes: readonly Scope[]) => string {
  const t = useWords(linkWords);
  return (scopes) => scopes.map((scope) => t.scopeShort[scope]).join(', ') || t.nothing;
}
