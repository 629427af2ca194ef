import { soundOf } from './sound.ts';

/** Forms of one name: diminutives, and spellings too far apart to share a sound. Саша is in two groups. */
const GROUPS = `
  александр саша саня шура сашка alex алекс, александра саша саня шура сашка alex, алексей леша алеша леха alex,
  анастасия настя ася настена, анатолий толя толик, андрей андрюша андрюха andrew andy,
  анна аня анюта анечка анька ann anne annie энн, антон антоша тоха anthony tony, артем тема,
  борис боря борька боренька, вадим вадик, валентин валя, валентина валя, валерий валера, валерия лера,
  василий вася, вера верочка, вероника ника, виктор витя, виктория вика vicky, виталий виталик,
  владимир володя вова вовка, владислав влад слава, вячеслав слава, галина галя, геннадий гена,
  георгий гоша жора george джордж, григорий гриша gregory greg,
  даниил данил данила даня daniel dan danny дэн дэниел, дарья даша дашка, дмитрий дима митя димон димка,
  евгений женя eugene, евгения женя eugenia,
  екатерина катя катюша катька катерина kate katie katherine catherine кейт, елена лена леночка ленка helen хелен,
  елизавета лиза elizabeth liz lisa beth элизабет, иван ваня ванька, илья илюша, ирина ира ирочка иришка irene,
  константин костя, ксения ксюша, лариса лара, лев лева leo, леонид леня, любовь люба, людмила люда мила люся,
  маргарита рита margaret, мария маша маруся машка машенька mary мэри, максим макс,
  михаил миша мишка michael mike майкл майк, надежда надя, наталья наташа ната natalie,
  николай коля колян nicholas nick, ольга оля олечка оленька, павел паша пашка paul,
  петр петя петька peter pete питер, полина поля, роман рома ромка, светлана света светочка, семен сема,
  сергей сережа серега serge, софия соня sophie софи, станислав стас, степан степа, тамара тома,
  татьяна таня танюша, тимофей тима, федор федя, юлия юлька юлечка julie, юрий юра, яков яша, ярослав ярик,
  robert rob bob bobby,
  william will bill уильям уилл билл, james jim jimmy джеймс,
  john johnny, thomas tom tommy,
  david dave дэвид дейв,
  christopher chris,
  matthew matt мэтт,
  benjamin ben,
  samuel sam сэм, samantha sam сэм,
  jennifer jen jenny, richard rick, edward ed,
  steven stephen steve стив,
  joseph joe,
  jane джейн, jack джек, emily эмили, мама мамочка мамуля мать mum mom mummy mommy mother,
  папа папочка отец dad daddy father, бабушка бабуля grandma granny, дедушка дед grandpa grandad, жена wife,
  муж husband, брат brother, сестра sister`;

export interface Form {
  word: string;
  sound: string;
}

let groups: Form[][] | undefined;

export const formOf = (word: string): Form => ({ word, sound: soundOf(word) });

/** The other forms of a name. */
export function variantsOf(sound: string): Form[] {
  groups ??= GROUPS.split(',').map((group) => group.trim().split(' ').map(formOf));
  return groups.filter((group) => group.some((form) => form.sound === sound)).flat();
}
