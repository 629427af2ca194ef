import { Ban, Plane, X } from 'lucide-react';
import { useState } from 'react';
import type { Block } from '../../agent/availability/blocks.ts';
import type { Interval } from '../../time/intervals.ts';
import { ceilTo, HOUR, MINUTE } from '../../time/units.ts';
import { startOfDay } from '../../time/zones.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { attempt, useAction } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { DateField, DayRangeFields } from '../ui/date-fields.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/fields.tsx';
import { Row } from '../ui/rows.tsx';
import { Section } from '../ui/Screen.tsx';
import { calendarWords } from './words.ts';

export function BlockDialog({ kind, onClose }: { kind: Block['kind']; onClose: () => void }) {
  const t = useWords(calendarWords);
  const { zone } = useFormats();
  const [isBusy, run] = useAction();
  const [[start, end], setInterval] = useState((): Interval => {
    const now = agent.now();
    return kind === 'away'
      ? [startOfDay(now, zone, 1), startOfDay(now, zone, 2)]
      : [ceilTo(now, HOUR), ceilTo(now, HOUR) + HOUR];
  });
  return (
    <Dialog title={kind === 'away' ? t.daysAway : t.blockTime} onClose={onClose}>
      <Form onSubmit={() => run(() => agent.addBlock(kind, [start, end]).then(onClose))}>
        {kind === 'away' ? (
          <DayRangeFields range={[start, end]} onChange={setInterval} />
        ) : (
          <>
            <DateField
              type="datetime-local"
              label={t.from}
              value={start}
              onChange={(time) => setInterval([time, time + end - start])}
            />
            <DateField
              type="datetime-local"
              label={t.to}
              value={end}
              min={start + MINUTE}
              onChange={(time) => setInterval([start, time])}
            />
          </>
        )}
        <Button look="primary" type="submit" disabled={isBusy}>
          {kind === 'away' ? t.markAway : t.block}
        </Button>
      </Form>
    </Dialog>
  );
}

export function BlockList() {
  const t = useWords(calendarWords);
  const formats = useFormats();
  const blocks = useLive(() => agent.blocks([agent.now(), Infinity])).data;
  if (!blocks?.length) return null;
  return (
    <Section title={t.blocks}>
      <div className="list">
        {blocks.map(({ id, kind, interval }) => {
          const when = kind === 'away' ? formats.days(interval) : formats.slot(interval);
          return (
            <Row key={id} lead={kind === 'away' ? <Plane /> : <Ban />} title={when} detail={kind === 'away' && t.away}>
              <IconButton icon={X} label={t.unblock(when)} onClick={() => void attempt(() => agent.removeBlock(id))} />
            </Row>
          );
        })}
      </div>
    </Section>
  );
}
