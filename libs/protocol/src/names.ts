/** Places, spells and stats are typed by hand, so their letter case is no part of them. Effect ids hold this key. */
export const nameKey = (name: string): string => name.normalize('NFC').toLowerCase();

export const sameName = (a: string, b: string): boolean => a === b || nameKey(a) === nameKey(b);
