import { ID_PATTERN, LIMITS, type Field, type Fields } from '@spellstream/protocol';

/** The JSON Schema of what `checkFields` accepts. */
export function fieldsSchema(fields: Fields): object {
  const entries = Object.entries(fields);
  const required = entries
    .filter(([, field]) => !field.optional && !('default' in field))
    .map(([name]) => name);
  return {
    type: 'object',
    additionalProperties: false,
    ...(required.length > 0 && { required }),
    properties: Object.fromEntries(entries.map(([name, field]) => [name, fieldSchema(field)])),
  };
}

const fieldSchema = (field: Field): object => ({
  title: field.label,
  ...(field.hint && { description: field.hint }),
  ...('default' in field && { default: field.default }),
  ...valueSchema(field),
});

const integerSchema = ({ min, max }: { min: number; max: number }): object => ({
  type: 'integer',
  minimum: min,
  maximum: max,
});

function valueSchema(field: Field): object {
  switch (field.kind) {
    case 'integer':
      if (!field.or) return integerSchema(field);
      return { oneOf: [integerSchema(field), { type: 'string', enum: [field.or.value] }] };
    case 'boolean':
      return { type: 'boolean' };
    case 'text':
      return { type: 'string', minLength: 1, maxLength: field.maxLength ?? LIMITS.nameLength };
    case 'caster':
      return { type: 'string', pattern: ID_PATTERN.source };
    case 'choice':
      return { type: 'string', enum: field.options.map((option) => option.value) };
    case 'map':
      return {
        type: 'object',
        additionalProperties: integerSchema(field),
        minProperties: field.minEntries ?? 0,
        maxProperties: LIMITS.mapEntries,
      };
    case 'group':
      return fieldsSchema(field.fields);
    case 'list':
      return { type: 'array', items: fieldsSchema(field.fields), maxItems: field.maxItems };
  }
}
