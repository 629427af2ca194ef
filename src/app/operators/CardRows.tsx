import { BadgeAlert, BadgeCheck, BadgeQuestionMark } from 'lucide-react';
import type { CardFacts } from '../../protocol/plain/card-facts.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { Row } from '../ui/rows.tsx';
import { useLegalNumbers } from './use-legal-numbers.ts';
import { operatorWords } from './words.ts';

const SIGNATURE_ICONS = { checked: BadgeCheck, declared: BadgeQuestionMark, failed: BadgeAlert };

const sentence = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** The address is a stranger's, so it is shown whole and opens only if it is HTTPS. */
const Address = ({ url }: { url: string }) =>
  url.startsWith('https://') ? (
    <a href={url} target="_blank" rel="noreferrer">
      {url}
    </a>
  ) : (
    url
  );

export function CardRows({ card }: { card: CardFacts }) {
  const t = useWords(operatorWords);
  const { locale } = useFormats();
  const { operator, data, maxLevel, limits, rules, registry, passport } = card;
  const [verdict, meaning] = t.signature[card.signature];
  const Icon = SIGNATURE_ICONS[card.signature];
  const country = (code: string) =>
    (/^[A-Z]{2}$/.test(code) && new Intl.DisplayNames(locale, { type: 'region' }).of(code)) || code;
  const limit = (kind: keyof typeof t.limit) =>
    limits?.[kind] !== undefined &&
    t.limit[kind](limits[kind].toLocaleString(locale, { style: 'currency', currency: 'RUB' }));
  const numbers = useLegalNumbers(operator);

  return (
    <div className="list">
      <Row title={verdict} detail={meaning(card.host)}>
        <Icon />
      </Row>
      {operator && (
        <Row title={t.answers} detail={[operator.name, ...numbers, operator.contact].filter(Boolean).join(' · ')} />
      )}
      {card.profile === 'invalid' && <Row title={t.invalidProfile(card.invalidField ?? '')} />}
      {card.identifiesAsAI && <Row title={t.isAi} detail={card.principal && t.principal[card.principal]} />}
      {data && (
        <Row
          title={t.dataIn(country(data.residency))}
          detail={sentence(
            t.personalData[`${data.personalData}`],
            data.retentionDays !== undefined && t.keptFor(data.retentionDays),
          )}
        />
      )}
      {maxLevel !== undefined && (
        <Row
          title={t.level(maxLevel)}
          detail={sentence(t.levels[maxLevel], limit('perOperationRub'), limit('perDayRub'))}
        />
      )}
      {rules?.map(({ url, version }, index) => (
        <Row key={index} title={sentence(t.rules, version && `(${version})`)} detail={<Address url={url} />} />
      ))}
      {registry && <Row title={t.registry} detail={<Address url={registry} />} />}
      {passport && <Row title={t.passport(passport.id)} detail={t.passportStatus[passport.status]} />}
    </div>
  );
}
