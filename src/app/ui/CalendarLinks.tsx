import { ExternalLink } from 'lucide-react';
import { googleCalendarUrl, outlookCalendarUrl } from '../../calendar/ics/write.ts';
import { defineWords, useWords } from '../state/words.ts';

const words = defineWords({
  en: { addTo: (service: string) => `Add to ${service}` },
  ru: { addTo: (service) => `Добавить в ${service}` },
});

const SERVICES = { Google: googleCalendarUrl, Outlook: outlookCalendarUrl };

export function CalendarLinks({
  event,
  onOpen,
}: {
  event: Parameters<typeof googleCalendarUrl>[0];
  onOpen?: () => void;
}) {
  const t = useWords(words);
  return (
    <div className="pair">
      {Object.entries(SERVICES).map(([name, urlOf]) => (
        <a
          key={name}
          className="button tonal"
          href={urlOf(event)}
          target="_blank"
          rel="noreferrer"
          aria-label={t.addTo(name)}
          onClick={onOpen}
        >
          <ExternalLink /> {name}
        </a>
      ))}
    </div>
  );
}
