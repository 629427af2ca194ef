import { isPossessive } from '../words/tokens.ts';
import { is, type Meaning, type Part } from './meaning.ts';
import { anyOf, longest, type Reader, rule, type Scene, words } from './readers.ts';
import { ANOTHERS } from './roles.ts';

/** Kinds of place that a name often follows, as in «кафе пушкин». */
const NAMED = `caf[eé], restaurant, bar, hotel, room,
  кафе, ресторан~, бар[еау]?, метро, парк~, отел~, улиц~, ул, станци~, тц, переговорн~, переговорк~, кабинет~,
  комнат~`;
const APPS = `zoom, skype, teams, google meet, facetime, whatsapp, telegram, slack, discord, (the )?phone, video,
  зум~, скайп~, телеграм~, телеге, вотсап~, ватсап~, дискорд~, телемост~, телефону, видеосвязи`;

const readNamedKind = anyOf(NAMED, true);
const readKind = anyOf(
  `${NAMED}, ${APPS}, office, (meeting|conference) room, boardroom, coffee (shop|house), pub, park, gym, library,
  station, airport, home, house, place, flat, apartment, work, school, campus, university, lobby, reception,
  entrance, door, gate, canteen, cafeteria, kitchen, cent(er|re), town, mall, street, st, road, avenue, square,
  club, pool, court, studio, hq, river, lake, garden, bridge, fountain, terrace, rooftop, shop, store, hospital,
  church, stadium, desk, lab, hall, bistro, diner, museum, theat(re|er), beach, market, clinic, bakery, floor,
  building, starbucks, costa, pret, mcdonalds,
  офис~, кофейн~, кафешк~, столов~, центр~, работе, дом[еау]?, дач[еуи], (спорт)?зал~, библиотек~, вокзал~,
  аэропорт~, вход~, выход[ае]?, подъезд~, холл~, ресепшн~, площад~, проспект~, бульвар~, набережн~, клуб~,
  бассейн~, корт[еа]?, школ~, универ~, институт~, коворкинг~, музе~, театр~, студи~, паб~, этаж~, пиццери~,
  город[еа]?, фонтан~, памятник~, старбакс~, шоколадниц~, кофемани~, [а-я]{3,}ской`,
  true,
);

/** Words that look like the names of places, but are times. */
const readOccasion = words(
  'christmas|xmas|easter|new year|thanksgiving|halloween|spring|summer|autumn|fall|winter|q|пасх~|рождеств~|нов~ год~|маслениц~|майск~',
);

const readOpening = longest(
  rule('at|in|в|во|на|(?<=(got|go|going|come) )to', () => ({ skip: 1, open: true })),
  rule('on|via|over|by(?! the )|по|через', () => ({ skip: 1, open: false })),
  rule('near|next to|outside|by(?= the )|opposite|возле|около|напротив|рядом с(?= метро)', () => ({
    skip: 0,
    open: true,
  })),
  rule('у', () => ({ skip: 0, open: false })),
);
const readDeterminer = words('(the|a|my|our|his|her|their|your|that)( usual| new| same)?|(наш|мо|его|ее|эт)[а-я]{0,2}');

/** «Ужин у мамы» is at her place, unlike «когда у мамы есть час». */
const isAboutVisit = (line: string): boolean =>
  /встре|ужин|обед|кофе|ча[йю] |завтрак|собер|^я /.test(line) &&
  !/когда|есть|свобод|спроси|узна|окно|время у /.test(line);

export const readFixedPlace: Reader<Meaning> = longest<Meaning>(
  anyOf(
    `online, office, cafe, gym, park, pub, bar, restaurant, library,
    офис, кафе, парк, бар, ресторан, зал,
    remotely, in person, face to face, downtown, zoom, skype, facetime,
    онлайн, очно, лично, удаленно, дома, зум,
    у (меня|нас|него|нее|них) (дома|в офисе|на работе|в кабинете|на даче),
    (?<!(когда|ли|есть|что) (\\S+ )?)у (меня|него|нее)(?! (\\S+ )?(есть|будет|свобод~|окно|встреча|доступ) )(?<!^у \\S+)`,
    { kind: 'place', skip: 0 },
  ),
  rule('at (mine|yours|his|hers)(?= (, |$|on |at |tomorrow |this ))', () => ({ kind: 'place', skip: 1 })),
);

/**
 * A place after a preposition. Any words could name one, so it needs evidence: a known kind of place, a capital,
 * quotation marks or a possessive. `read` says what else the words at an index could mean.
 */
export function readPlace(scene: Scene, index: number, read: (index: number) => Part): Part | undefined {
  const opening = readOpening(scene, index);
  if (!opening) return undefined;
  const { tokens } = scene;
  const { skip, open } = opening.value;
  const first = readDeterminer(scene, opening.end)?.end ?? opening.end;
  const isOpen = open || /^(on)$/.test(tokens[index]?.word ?? '');
  let end = 0;
  // After "at the", or as in «в кафе на арбате», even a word in lower case is a name.
  const goesOn = index > 0 && readKind(scene, index - 1) !== undefined && tokens[index]?.word === 'на';
  let mayBeName = goesOn || /^(at|near) the $/.test(scene.line.slice(scene.offsets[index], scene.offsets[first]));
  let host: Part<'person'> | undefined;

  for (let at = first, token = tokens[at]; token && at < first + 6 && !readOccasion(scene, at); token = tokens[at]) {
    const part = read(at);
    const kind = readKind(scene, at);
    const closing = token.word === '"' ? tokens.findIndex((other, later) => later > at && other.word === '"') : -1;
    if (closing > 0) end = at = closing + 1;
    else if (kind && kind.end >= part.end && !is(part, 'person')) {
      mayBeName = readNamedKind(scene, at) !== undefined;
      end = at = kind.end;
      continue;
    } else if (is(part, 'person') && at === first && isPossessive(tokens[part.end - 1])) {
      if (tokens[index]?.word !== 'at' && !readKind(scene, part.end)) break;
      host = part;
      end = at = part.end;
    } else if (is(part, 'person') && at === first && tokens[index]?.word === 'у' && isAboutVisit(scene.line)) {
      host = part;
      end = at = part.end;
    } else if (/^\d+$/.test(token.word) && is(part, 'unknown')) {
      // "Room 4" is a place, but "at 4" is a time whatever follows.
      if (!end) break;
      end = ++at;
    } else if (is(part, 'unknown') && token.word !== '"') {
      at++;
      if (mayBeName || ((isOpen || end) && (token.capital || isPossessive(token)))) end = at;
    } else if (
      token.capital &&
      token.word !== 'i' &&
      isOpen &&
      is(part, 'title', 'file', 'filler', 'meet', 'meeting')
    ) {
      at++;
      if (end) end = at;
    } else break;
    mayBeName = false;
  }
  // "In London time" names a zone.
  if (!end || /^(time|времени)$/.test(tokens[end]?.word ?? '')) return undefined;
  // "At his mum's" is not at mine.
  const isAnothers = ANOTHERS.test(tokens[opening.end]?.word ?? '');
  return { kind: 'place', skip, start: index, end, ...(host && !isAnothers && { host: host.options }) };
}
