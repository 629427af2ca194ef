import { memo, useState } from 'react';
import type { BackupSummary } from '../../agent/backup/summary.ts';
import { restoreBackup, type OpenedBackup } from '../../browser/backup-file.ts';
import { useScopeList } from '../linking/ScopeSwitches.tsx';
import { joinCodeInAddress } from '../shell/link-in-address.ts';
import { beginWith } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Form, SwitchRow } from '../ui/fields.tsx';
import { useLongWork } from './use-long-work.tsx';
import { backupWords } from './words.ts';

interface KeptRowProps {
  person: BackupSummary['people'][number];
  isKept: boolean;
  setDropped: (change: (ids: string[]) => string[]) => void;
}

/** With `memo`, since there can be hundreds. */
const KeptRow = memo(({ person: { id, name, allowed }, isKept, setDropped }: KeptRowProps) => (
  <SwitchRow
    label={name}
    hint={useScopeList()(allowed)}
    checked={isKept}
    onChange={(keeps) => setDropped((ids) => (keeps ? ids.filter((other) => other !== id) : [...ids, id]))}
  />
));

// About two screenfuls: the dialog that Restore opens restyles every row that has been laid out.
const GROUP = 20;

/** Laying out hundreds of rows at once would freeze a phone, and paging would hide some from the review. */
const WHEN_IN_SIGHT = {
  contentVisibility: 'auto',
  containIntrinsicHeight: `auto ${GROUP * 4}rem`,
  overflowClipMargin: 8,
} as const;

const inGroups = <T,>(all: T[]): T[][] =>
  Array.from({ length: Math.ceil(all.length / GROUP) }, (_, index) => all.slice(index * GROUP, (index + 1) * GROUP));

/** A backup may be older than a revocation, so the person looks over its links before any is used. */
export function Review({ opened }: { opened: OpenedBackup }) {
  const t = useWords(backupWords);
  const formats = useFormats();
  const { name, createdAt, people } = opened.summary;
  const [dropped, setDropped] = useState<string[]>([]);
  const [workView, run] = useLongWork(t.restoring);

  function restore(signal: AbortSignal): Promise<void> {
    const keep = people.map(({ id }) => id).filter((id) => !dropped.includes(id));
    const options = { hubUrl: location.origin, keep, admission: joinCodeInAddress() };
    // After a cancellation the app still looks whether it has an identity, since the write may just have gone through.
    return beginWith(() =>
      restoreBackup(opened, options, signal).catch((error: unknown) => signal.aborted || Promise.reject(error)),
    );
  }

  return (
    <Form onSubmit={() => run(restore)}>
      <h2>
        {t.review(name, formats.date(createdAt))}
        {people.length > 0 && <small>{t.reviewWhy}</small>}
      </h2>
      {inGroups(people).map((group, index) => (
        <div key={index} className="list" style={index > 0 ? WHEN_IN_SIGHT : undefined}>
          {group.map((person) => (
            <KeptRow key={person.id} person={person} isKept={!dropped.includes(person.id)} setDropped={setDropped} />
          ))}
        </div>
      ))}
      <div className="dock">
        {workView}
        <Button look="primary" type="submit">
          {t.restoreNow}
        </Button>
      </div>
    </Form>
  );
}
