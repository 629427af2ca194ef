import type { GuestLinkView } from '../../agent/groups/views.ts';
import { useWords } from '../state/words.ts';
import { Avatar, Row } from '../ui/rows.tsx';
import { Section } from '../ui/Screen.tsx';
import { groupWords } from './words.ts';

export function Guests({ link: { guests, slots } }: { link: GuestLinkView }) {
  const t = useWords(groupWords);
  if (guests.length === 0) return null;
  return (
    <Section title={t.guestList}>
      <div className="list">
        {guests.map(({ id, name, note, marks, markOnResult }) => {
          const onOffer = marks.some(Boolean) ? t.guestAnswered : t.notMarked;
          const said = slots.length > 0 ? onOffer : markOnResult && t.marks[markOnResult];
          return (
            <Row
              key={id}
              lead={<Avatar name={name} />}
              title={<bdi>{name}</bdi>}
              detail={[said, note].filter(Boolean).join(' · ')}
            />
          );
        })}
      </div>
    </Section>
  );
}
