import { SearchX, ShieldCheck } from 'lucide-react';
import { useEffect } from 'react';
import { Link } from 'wouter';
import { formatHandle, parseHandle } from '../../protocol/public/handle.ts';
import type { SearchRequest, SearchResult } from '../../protocol/public/search.ts';
import { Choose, ChooseHint } from '../deals/choosing.tsx';
import { announce } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { Empty, Section } from '../ui/Screen.tsx';
import { itemPath, market } from './market.ts';
import { Pending, Price } from './parts.tsx';
import { useResults } from './use-results.ts';
import { points } from './verdict.ts';
import { marketWords } from './words.ts';

function Result({
  result,
  showsSeller,
  showsTrust,
}: {
  result: SearchResult;
  showsSeller: boolean;
  showsTrust: boolean;
}) {
  const t = useWords(marketWords);
  const handle = parseHandle(result.agent.handle);
  if (!handle) return null;
  const { id: itemId, name, price_kopecks: priceKopecks, agent } = result;
  return (
    <li className="choosable">
      <Link className="result" href={itemPath(handle, result.id)}>
        <strong>{result.name}</strong>
        <Price kopecks={result.price_kopecks} available={result.available} />
        {result.summary && <small className="summary">{result.summary}</small>}
        {showsSeller && (
          <>
            <small className="seller">
              <span>{agent.name}</span>
              {showsTrust && result.trust_score > 0 && (
                <span className="trust-mark">
                  <ShieldCheck /> {t.trustMark(points(result.trust_score))}
                </span>
              )}
            </small>
            <small>{formatHandle(handle)}</small>
          </>
        )}
      </Link>
      {result.available && (
        <Choose candidate={{ handle: formatHandle(handle), sellerName: agent.name, itemId, name, priceKopecks }} />
      )}
    </li>
  );
}

export function Results({ request }: { request: SearchRequest }) {
  const t = useWords(marketWords);
  const { list } = useFormats();
  const found = useResults(request);
  // These scores are the hub's, and would mislead someone who has set its anchors aside.
  const showsTrust = useLive(market.anchorChoice).data?.ignored.length === 0;
  useEffect(() => found.data && announce(t.found(found.data.results.length)), [found.data, t]);
  if (!found.data) return <Pending of={found} text={t.searching} />;
  const { results, mode, missing_peers: missing } = found.data;
  // With its hub away, nothing is known of the one shop that was asked.
  if (request.agent && missing.length > 0) {
    return (
      <Note tone="problem" action={<Button onClick={found.retry}>{t.tryAgain}</Button>}>
        {t.problems['directory-unreachable']}
      </Note>
    );
  }
  const isFiltered = request.available || request.minKopecks !== undefined || request.maxKopecks !== undefined;

  return (
    <>
      {missing.length > 0 && (
        <Note tone="warning">{t.missingPeers(list(missing.map(({ hub }) => hub.replace(/^https?:\/\//, ''))))}</Note>
      )}
      {results.length === 0 ? (
        <Empty
          icon={SearchX}
          title={t.nothingFound}
          text={isFiltered ? t.loosenFilters : request.q ? t.tryOtherWords : t.noGoods}
        />
      ) : (
        <Section title={t.results}>
          {results.some(({ available }) => available) && <ChooseHint />}
          <ul className="list">
            {results.map((result) => (
              <Result
                key={`${result.agent.handle}/${result.id}`}
                result={result}
                showsSeller={!request.agent}
                showsTrust={showsTrust}
              />
            ))}
          </ul>
          {results.length === request.limit && <small>{t.onlyFirst(results.length)}</small>}
        </Section>
      )}
      {mode === 'text' && request.q && <Note>{t.textOnly}</Note>}
    </>
  );
}
