import { defineWords, useWords } from '../state/words.ts';
import { Section } from '../ui/Screen.tsx';

const words = defineWords({
  en: {
    title: 'Where to find it',
    directions: [
      [
        'Google',
        'On a computer, open Google Calendar’s Settings, pick your calendar, and copy “Secret address in iCal format”. For a file, choose Import & export, then Export. A public address shows only busy times if you set it to “See only free/busy”.',
      ],
      [
        'iCloud',
        'In the Calendar app, tap Calendars, then ⓘ beside yours, turn on Public Calendar, and copy its link. Anyone who has that link can read the calendar. On a Mac, File, then Export gives a file instead.',
      ],
      [
        'Outlook',
        'In Outlook on the web, open Settings, Calendar, Shared calendars. Under “Publish a calendar” choose “Can view when I’m busy”, publish, and copy the ICS link.',
      ],
      [
        'Yandex',
        'On a computer, open the settings of your calendar in Yandex Calendar, go to Export, choose iCal, and copy the address.',
      ],
      [
        'If your employer blocks publishing',
        'Export a file where that is allowed (in classic Outlook: File, Save Calendar, “Availability only”), and add it again now and then. Otherwise block your busy times by hand, or offer only the hours outside work.',
      ],
    ],
  },
  ru: {
    title: 'Где его взять',
    directions: [
      [
        'Google',
        'На компьютере откройте настройки Google Календаря, выберите свой календарь и скопируйте закрытый адрес в формате iCal. Файл — в разделе «Импорт и экспорт». Общедоступный адрес можно ограничить только сведениями о занятости.',
      ],
      [
        'iCloud',
        'В приложении «Календарь» нажмите «Календари», затем ⓘ рядом с нужным, сделайте его открытым и скопируйте ссылку. Прочитать его сможет любой, у кого она есть. На Mac файл даёт меню «Файл», «Экспорт».',
      ],
      [
        'Outlook',
        'В веб-версии Outlook откройте «Параметры», «Календарь», «Общие календари». Опубликуйте календарь с доступом только к занятости и скопируйте ссылку ICS.',
      ],
      [
        'Яндекс',
        'На компьютере откройте настройки нужного календаря в Яндекс Календаре, вкладку «Экспорт», выберите iCal и скопируйте адрес.',
      ],
      [
        'Если работодатель запретил публикацию',
        'Если это разрешено, выгрузите файл (в классическом Outlook: «Файл», «Сохранить календарь», только доступность) и время от времени добавляйте его заново. Иначе отметьте занятое время вручную или предлагайте только нерабочие часы.',
      ],
    ],
  },
});

export function Directions() {
  const t = useWords(words);
  return (
    <Section title={t.title}>
      <div className="card">
        {t.directions.map(([name, steps]) => (
          <details key={name} name="directions">
            <summary>{name}</summary>
            <p className="muted">{steps}</p>
          </details>
        ))}
      </div>
    </Section>
  );
}
