import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { sellerPath } from '../../protocol/public/seller-link.ts';
import { ChosenDock } from '../deals/choosing.tsx';
import { useWords } from '../state/words.ts';
import { Screen } from '../ui/Screen.tsx';
import { Results } from './Results.tsx';
import { SearchForm } from './SearchForm.tsx';
import { paramsOf, requestIn } from './typed-search.ts';
import { useOwnParams } from './use-own-params.ts';
import { marketWords } from './words.ts';

/** A search of one shop, which lists its first items until something is typed. */
export function GoodsScreen({ handle }: { handle: Handle }) {
  const t = useWords(marketWords);
  const [params, setParams] = useOwnParams();
  const agent = formatHandle(handle);
  return (
    <Screen title={t.goods} subtitle={agent} parent={sellerPath(handle)}>
      <SearchForm
        label={t.searchShop}
        params={params}
        onSearch={(typed) => setParams(paramsOf(typed), { replace: true })}
      />
      <Results request={{ ...requestIn(params), agent }} />
      <ChosenDock />
    </Screen>
  );
}
