import type { Field, Fields, Values } from '@spellstream/protocol';

/** Declared values in words, without the empty ones. */
export function sheetLines(fields: Fields, values: Values = {}): { label: string; text: string }[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    values[name] === undefined || values[name] === false
      ? []
      : { label: field.label, text: inWords(field, values[name]) },
  );
}

export const inOneLine = (fields: Fields, values: Values): string =>
  sheetLines(fields, values)
    .map(({ label, text }) => `${label}: ${text}`)
    .join(', ');

function inWords(field: Field, value: unknown): string {
  switch (field.kind) {
    case 'boolean':
      return 'yes';
    case 'choice':
      return field.options.find((option) => option.value === value)?.label ?? String(value);
    case 'map':
      return Object.entries(value as Record<string, number>)
        .map((pair) => pair.join(' '))
        .join(', ');
    case 'group':
      return inOneLine(field.fields, value as Values);
    case 'list':
      return (value as Values[]).map((item) => inOneLine(field.fields, item)).join('; ');
    default:
      return String(value);
  }
}
