// The one comparison for text that people type. Keyboards and phones differ in what they give for the same words.

/** Most names are, and the rules compare names all the time. */
const PLAIN_WORDS = /^[A-Za-z\d]+(?: [A-Za-z\d]+){0,9}$/;
const APOSTROPHES = /[`ʹʻʼ׳‘’‚‛′‹›]/g;
const QUOTES = /''|[«»״“”„‟″]/g;
const DASHES = /[\p{Dash}⁃]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const ACCENTS = /(?=\p{Mark})\p{Diacritic}/gu;

/** Letters that Unicode does not part into a plain one and an accent. */
const PLAIN_LETTERS = { æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ł: 'l', þ: 'th' };
const JOINED_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** By way of upper case, so that ß meets ss. */
const foldCase = (text: string): string =>
  text.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ');

/** Equal for names that differ only in case, spacing, quotes, dashes, Unicode form or invisible marks. */
export const nameKey = (name: string): string =>
  PLAIN_WORDS.test(name) ? name.toLowerCase() : withoutVariants(name);

const withoutVariants = (name: string): string =>
  // Normalising would turn ´ into a space and an accent.
  foldCase(name.replace(INVISIBLE, '').replaceAll('´', "'").normalize('NFKC'))
    .normalize('NFKC')
    .replace(APOSTROPHES, "'")
    .replace(QUOTES, '"')
    .replace(DASHES, '-')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether it would show as nothing. */
export const isBlank = (text: string): boolean => text.replace(INVISIBLE, '').trim() === '';

export const sameName = (a: string, b: string): boolean => a === b || nameKey(a) === nameKey(b);

/** The very spelling comes first, since an old campaign may hold two that now compare equal. */
export const findNamed = <T>(items: readonly T[], name: string, nameOf: (item: T) => string): T | undefined =>
  items.find((item) => nameOf(item) === name) ?? items.find((item) => sameName(nameOf(item), name));

const collator = new Intl.Collator(undefined, { numeric: true });

/** For lists that people read. It follows the reader's language, so nothing stored may depend on it. */
export const compareNames = (a: string, b: string): number => collator.compare(nameKey(a), nameKey(b));

/** As `nameKey`, and without accents. */
export const searchKey = (text: string): string =>
  nameKey(text)
    .normalize('NFD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .replace(JOINED_LETTERS, (letter) => PLAIN_LETTERS[letter as keyof typeof PLAIN_LETTERS]);

const MOST_WORDS_REMEMBERED = 10_000;

/** A test for text that holds every word of the search, in any order. */
export function searchFor(search: string): (text: string) => boolean {
  const wanted = searchKey(search).split(' ').filter(Boolean);
  if (wanted.length === 0) return () => true;
  // A key takes long to make, and a log says the same few words over and over.
  const keys = new Map<string, string>();
  const keyOf = (word: string): string => {
    let key = keys.get(word);
    if (key !== undefined) return key;
    if (keys.size === MOST_WORDS_REMEMBERED) keys.clear();
    keys.set(word, (key = searchKey(word)));
    return key;
  };
  return (text) => {
    const key = text.split(' ').map(keyOf).join(' ');
    return wanted.every((word) => key.includes(word));
  };
}
