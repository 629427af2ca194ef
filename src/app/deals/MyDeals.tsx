import { Bot, FileText, Handshake } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DealView } from '../../agent/deals/views.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Paged } from '../ui/Paged.tsx';
import { LinkRow } from '../ui/rows.tsx';
import { Empty, Screen, Section } from '../ui/Screen.tsx';
import { allowanceWords } from './allowance-words.ts';
import { contractWords } from './contract-words.ts';
import { deals } from './deals.ts';
import { Missing } from './Missing.tsx';
import { dealPath } from './paths.ts';
import { STATE_ICONS } from './Standing.tsx';
import { useTerms } from './use-terms.ts';
import { dealWords } from './words.ts';

const RECENT = 3;

const isOpen = ({ state }: DealView): boolean => !['signed', 'unsigned', 'ended'].includes(state);

function DealRows({ shown }: { shown: DealView[] }) {
  const t = useWords(dealWords);
  const { day } = useFormats();
  return (
    <div className="list deal-rows">
      {shown.map((deal) => {
        const { id, state, title, createdAt } = deal;
        const Icon = STATE_ICONS[state];
        const lead = <Icon className={isOpen(deal) ? 'open' : undefined} />;
        return (
          <LinkRow
            key={id}
            href={dealPath(id)}
            lead={lead}
            title={title}
            detail={`${t.states[state]} · ${day(createdAt)}`}
          />
        );
      })}
    </div>
  );
}

function Papers() {
  const t = useWords(allowanceWords);
  const { contracts } = useWords(contractWords);
  const { rubles } = useTerms();
  const { data: granted, isLoaded } = useLive(deals.allowance);
  const allowed = granted ? t.on(rubles(granted.perOperationRub)) : t.off;
  return (
    <div className="list">
      <LinkRow href="/deals/contracts" lead={<FileText />} title={contracts} />
      <LinkRow href="/deals/allowance" lead={<Bot />} title={t.title} detail={isLoaded && allowed} />
    </div>
  );
}

/** For the Deals tab: all that are open, and the last few. `children` come before the rarer rows. */
export function MyDeals({ children }: { children?: ReactNode }) {
  const t = useWords(dealWords);
  const { data: all = [], isLoaded } = useLive(deals.list);
  const shown = all.filter((deal, index) => index < RECENT || isOpen(deal));
  const more = shown.length < all.length && (
    <LinkButton look="plain" href="/deals/mine">
      {t.allDeals}
    </LinkButton>
  );
  if (!isLoaded) return null;
  return (
    <>
      {all.length > 0 && (
        <Section title={t.myDeals} action={more}>
          <DealRows shown={shown} />
        </Section>
      )}
      {children}
      <Papers />
    </>
  );
}

export function MyDealsScreen() {
  const t = useWords(dealWords);
  const live = useLive(deals.list);
  if (!live.data) return <Missing live={live} />;
  return (
    <Screen title={t.myDeals} parent="/deals">
      <Papers />
      {live.data.length === 0 && <Empty icon={Handshake} title={t.noDeals} text={t.noDealsHow} />}
      <Paged items={live.data} first={30}>
        {(shown) => <DealRows shown={shown} />}
      </Paged>
    </Screen>
  );
}
