import { MapPin, MessageCircle, Tag } from 'lucide-react';

const ICONS = { title: Tag, place: MapPin, note: MessageCircle };

/** What someone wrote about a meeting. */
export function Particulars(texts: { title?: string; place?: string; note?: string }) {
  const given = (['title', 'place', 'note'] as const).filter((kind) => texts[kind]);
  if (given.length === 0) return null;
  return (
    <ul className="facts">
      {given.map((kind) => {
        const Icon = ICONS[kind];
        return (
          <li key={kind}>
            <Icon /> <bdi>{texts[kind]}</bdi>
          </li>
        );
      })}
    </ul>
  );
}
