import { ScanLine, Store } from 'lucide-react';
import { useLocation } from 'wouter';
import { parseSeller, sellerPath } from '../../protocol/public/seller-link.ts';
import { ChosenDock } from '../deals/choosing.tsx';
import { MyDeals } from '../deals/MyDeals.tsx';
import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Empty, Screen } from '../ui/Screen.tsx';
import { Results } from './Results.tsx';
import { SearchForm } from './SearchForm.tsx';
import { paramsOf, requestIn, type Typed } from './typed-search.ts';
import { useOwnParams } from './use-own-params.ts';
import { marketWords } from './words.ts';

/** The search is kept in the address, so that Back returns to it. */
export function SearchScreen() {
  const t = useWords(marketWords);
  const [, navigate] = useLocation();
  const [params, setParams] = useOwnParams();
  const request = requestIn(params);

  function search(typed: Typed): void {
    const handle = parseSeller(typed.q);
    if (handle) navigate(sellerPath(handle));
    else setParams(paramsOf(typed), { replace: true });
  }

  return (
    <Screen title={t.title}>
      <SearchForm label={t.searchLabel} params={params} onSearch={search} />
      {request.q ? (
        <Results request={request} />
      ) : (
        <MyDeals>
          <Empty icon={Store} title={t.startTitle} text={t.startText}>
            <LinkButton icon={ScanLine} href="/scan">
              {t.scanShop}
            </LinkButton>
          </Empty>
        </MyDeals>
      )}
      <ChosenDock />
    </Screen>
  );
}
