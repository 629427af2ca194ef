import { TERMS, type TermName } from '../../protocol/deals/terms.ts';
import { spreadOut, ticksAround } from './scale.ts';
import { useTerms } from './use-terms.ts';

export interface Line {
  name: string;
  look: 'own' | 'shown' | 'other';
  /** A seller's, as in the list of sellers. */
  number?: number;
  /** By round, from the first. */
  values: number[];
}

const HEIGHT = 180;
const BADGE = 20;

function Trace({ line, x, y }: { line: Line; x: (index: number) => string; y: (value: number) => number }) {
  return (
    <g className={line.look}>
      {line.values.slice(1).map((value, index) => (
        <line key={index} x1={x(index)} y1={y(line.values[index] ?? value)} x2={x(index + 1)} y2={y(value)} />
      ))}
      {line.values.map((value, index) => (
        <circle key={index} cx={x(index)} cy={y(value)} r={line.look === 'other' ? 2.5 : 4} />
      ))}
    </g>
  );
}

/** Across, everything is placed in percent, so that the text keeps its size at any width. */
export function Plot({
  term,
  lines,
  limit,
  rounds,
}: {
  term: TermName;
  lines: Line[];
  limit?: number;
  rounds: number;
}) {
  const { typed } = useTerms();
  const all = [...lines.flatMap(({ values }) => values), ...(limit === undefined ? [] : [limit])];
  const ticks = ticksAround(all, 1 / 10 ** TERMS[term].decimals);
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const x = (index: number) => `${3 + (91 * index) / Math.max(1, rounds - 1)}%`;
  const y = (value: number) => (HEIGHT * (high - value)) / (high - low);
  const sellers = lines.filter(({ number, values }) => number && values.length > 0);
  const ends = sellers.map(({ values }) => y(values.at(-1) ?? low));
  const badges = spreadOut(ends, BADGE, HEIGHT);
  const widest = Math.max(...ticks.map((tick) => typed(term, tick).length));

  return (
    <div className="plot" style={{ paddingLeft: `${widest + 1}ch` }} aria-hidden>
      <svg height={HEIGHT}>
        {ticks.map((tick) => (
          <g key={tick} className="tick">
            <line x2="100%" y1={y(tick)} y2={y(tick)} />
            <text x={-6} y={y(tick)} textAnchor="end">
              {typed(term, tick)}
            </text>
          </g>
        ))}
        {Array.from({ length: rounds }, (_, index) => index)
          .filter((index) => index % Math.ceil(rounds / 10) === 0)
          .map((index) => (
            <text key={index} x={x(index)} y={HEIGHT + 16} textAnchor="middle">
              {index + 1}
            </text>
          ))}
        {limit !== undefined && <line className="limit" x2="100%" y1={y(limit)} y2={y(limit)} />}
        {(['other', 'own', 'shown'] as const).flatMap((look) =>
          lines.map((line, index) => line.look === look && <Trace key={`${look}${index}`} {...{ line, x, y }} />),
        )}
        {sellers.map(({ number, look, values }, index) => (
          <g key={number} className={`badge-of ${look}`}>
            <line x1={x(values.length - 1)} y1={ends[index]} x2="100%" y2={badges[index]} />
            <svg x="100%" y={badges[index]}>
              <circle cx={9} r={9} />
              <text x={9} textAnchor="middle">
                {number}
              </text>
            </svg>
          </g>
        ))}
      </svg>
    </div>
  );
}
