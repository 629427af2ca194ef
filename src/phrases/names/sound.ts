const CYRILLIC = 'абвгдежзийклмнопрстуфхцчшщъыьэюя';
const LATIN = 'a,b,v,g,d,e,zh,z,i,i,k,l,m,n,o,p,r,s,t,u,f,h,ts,ch,sh,sh,,i,,e,iu,ia'.split(',');

/** In order, since each works on what the earlier ones leave. */
const SAME_SOUNDS: [RegExp, string][] = [
  [/s[hc]+h/g, 'sh'],
  [/chr/g, 'kr'],
  [/kh/g, 'h'],
  [/ph/g, 'f'],
  [/th/g, 't'],
  [/x/g, 'ks'],
  [/w/g, 'v'],
  [/ck|c(?!h)|q/g, 'k'],
  [/dzh|[jy]/g, 'i'],
  [/(?<=[aeiou])h(?=n|$)/g, ''],
  [/(.)\1+/g, '$1'],
  // Pyotr and Петр, Yelena and Елена.
  [/(ie|(?<=.)io)(?=.)/g, 'e'],
  [/der$/, 'dr'],
];

/** A key that the usual spellings of a name share, in either alphabet: Julia, Yuliya and Юлия. Takes lower case. */
export function soundOf(word: string): string {
  const latin = word
    .replace(/[а-я]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter)
    .normalize('NFD')
    .replace(/[\p{M}']/gu, '');
  return SAME_SOUNDS.reduce((sound, [spelling, plain]) => sound.replace(spelling, plain), latin);
}
