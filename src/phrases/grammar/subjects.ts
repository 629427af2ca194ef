import type { Meaning } from './meaning.ts';
import { anyOf, longest, type Reader } from './readers.ts';
import { AFTERNOON, EVENING, hours, LUNCH } from './times.ts';

const SUBJECTS: [Meaning, string][] = [
  [{ kind: 'title', meal: hours(7, 11) }, 'breakfast, (по)?завтрак~'],
  [{ kind: 'title', meal: hours(10, 14) }, 'brunch, бранч~'],
  [{ kind: 'title', meal: LUNCH }, '(business )?lunch, обед(а|е|у|ать|аем)?, пообеда~, (бизнес )?ланч~'],
  [{ kind: 'title', meal: hours(18, 22) }, 'dinner, supper, (по)?ужин~'],
  [
    { kind: 'title', usual: EVENING },
    'drinks?, beers?, pint, wine, movies?, cinema, party, date night, пив~, вино, кино, вечеринк~',
  ],
  [{ kind: 'title', usual: AFTERNOON }, 'tea, ча[йюя]'],
  [
    { kind: 'title' },
    `coffee, (phone |video |conference )?call(?!( (it|that|the|my|our)( \\S+){0,3}) off ), walk, run, jog, hike,
    workout, tennis, squash, padel, football, golf, chess, yoga, swim, game, bite, lesson, class, haircut,
    catchup, (?<=(a|quick|our|the|min|minute|hour|my) )(catch up|chat), sync( up)?, check in, stand ?up,
    1 (on|to) (- )?1, 1:1, interview, demo, kick ?off, retro(spective)?, brainstorm(ing)?( session)?,
    ((design|code|project|budget|performance|sprint|contract) )?(review|planning)( session)?, workshop, session,
    consultation, training, rehearsal, discussion, briefing, onboarding, conversation, intro, huddle, debrief,
    check ?up, follow up, handover, pitch, meal, picnic, barbecue, bbq, pizza, shopping, climbing, cycling, ride,
    badminton, practice, playdate, tutoring, mentoring, coaching,
    кофе, кофе[ий]?[кч]~, (видео)?звон(ок|ка|ку), созвон~, колл?, синк~, прогул~, погуля~, пробежк~, тренировк~,
    теннис~, футбол~, шахматы, йог[ауи], урок~, заняти~, собеседовани~, интервью, демо, ретро, планерк~, летучк~,
    совещани~, переговор(ы|ов), консультаци~, репетици~, обсуждени~, разговор~, бесед[аыуе], свидани~,
    встреч[ауи] 1 на 1, брифинг~, брейншторм~, воркшоп~, семинар~, мозгов~ штурм~, дейли, синхронизаци~,
    онбординг~, стрижк~, шашлык~, пикник~, бан[яюи], падел~, настолк~, шопинг~, ревью, 1 на 1, перекус~, стендап~`,
  ],
  [{ kind: 'file', named: false }, 'files?, attachments?, файл~, вложение'],
  [
    { kind: 'file', named: true },
    `\\S+\\.[a-z]\\w+, doc(ument)?s?, pdfs?, photos?, pic(ture)?s?, images?, screenshots?, scans?, videos?,
    recordings?, contracts?, agreement, invoices?, receipts?, reports?, presentations?, slides?, deck,
    spreadsheets?, notes, agenda, drafts?, tickets?, cv, resume, archive, zip, copy, letter, paper, article,
    manuscript, mock ?ups?, designs?, specs?, estimate, quote, itinerary, passport, brochure, transcript, summary,
    sheet, chart, diagram, audio, song, clip, folder, handout, forms?, minutes,
    документ~, доки?, пдф~, фот(о|к|ограф)~, картинк~, снимо?к~, скрин~, скан~, видео, запись, договор(а|ы|ом)?,
    контракт~, счет~, чеки?, отчет~, презентаци~, презу, слайды, таблиц~, заметки, черновик, билет~, резюме,
    архив~, акт, смет~, (коммерческое )?предложение, кп, материал~, протокол~, макет~, чертеж~, справк~,
    заявлени~, инструкци~, квитанци~, выписк~, накладн~, прайс~, паспорт~, книг[ауи], стать[юия], конспект~,
    аудио, песн[юия], исходник~, схем[ауы], спис(ок|ки), письмо, копи[юя]`,
  ],
];

export const readSubjects: Reader<Meaning> = longest(...SUBJECTS.map(([meaning, list]) => anyOf(list, meaning)));
