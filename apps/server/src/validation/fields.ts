// Each decorator declares one field of a DTO: its class-validator checks and its OpenAPI schema.
import { ApiProperty } from '@nestjs/swagger';
import { ID_PATTERN, LIMITS } from '@spellstream/protocol';
import * as is from 'class-validator';

export interface DeclaredField {
  readonly trimmed?: boolean;
}

interface Options {
  readonly optional?: boolean;
  readonly nullable?: boolean;
}

export const optional: Options = { optional: true };

const declared = new WeakMap<object, Map<string, DeclaredField>>();

/** With the fields of its base classes. */
export const fieldsOf = (dto: object): ReadonlyMap<string, DeclaredField> | undefined =>
  declared.get(dto) ??
  (dto === Function.prototype ? undefined : fieldsOf(Object.getPrototypeOf(dto) as object));

/** `expected` ends the sentence "<field> must be …", and is the message of every check. */
function field(
  expected: string,
  checks: (message: is.ValidationOptions) => PropertyDecorator[],
  schema: object,
  { optional, nullable, trimmed }: Options & DeclaredField = {},
): PropertyDecorator {
  return (prototype, key) => {
    const dto = prototype.constructor;
    declared.set(dto, new Map(fieldsOf(dto)).set(String(key), { trimmed }));
    const excused = (value: unknown) => (optional && value === undefined) || (nullable && value === null);
    const decorators = [
      ...(optional || nullable ? [is.ValidateIf((_, value) => !excused(value))] : []),
      ...checks({ message: `must be ${expected}${nullable ? ', or null' : ''}` }),
      ApiProperty({ ...schema, nullable, required: !optional }),
    ];
    for (const decorate of decorators) decorate(prototype, key);
  };
}

const satisfies = (test: (value: unknown) => boolean, message: is.ValidationOptions): PropertyDecorator =>
  is.ValidateBy({ name: 'satisfies', validator: { validate: test } }, message);

const AN_ID = '1 to 64 of A-Z, a-z, 0-9, _ and -';
const ID_SCHEMA = { type: 'string', pattern: ID_PATTERN.source };

export const Id = (options?: Options) => field(AN_ID, (m) => [is.Matches(ID_PATTERN, m)], ID_SCHEMA, options);

export const Ids = (most: number, options?: Options) =>
  field(
    `a list of up to ${most} ids, each ${AN_ID}`,
    (m) => [is.IsArray(m), is.ArrayMaxSize(most, m), is.Matches(ID_PATTERN, { ...m, each: true })],
    { type: 'array', items: ID_SCHEMA, maxItems: most },
    options,
  );

/** Control characters, and the marks that turn the text around them backwards. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

const printable = (value: unknown, least: number, most: number): boolean =>
  typeof value === 'string' && value.length >= least && value.length <= most && !UNPRINTABLE.test(value);

export const Name = (options?: Options) =>
  field(
    `text of 1 to ${LIMITS.nameLength} characters, on one line and without control characters`,
    (m) => [satisfies((value) => printable(value, 1, LIMITS.nameLength), m)],
    { type: 'string', minLength: 1, maxLength: LIMITS.nameLength },
    { ...options, trimmed: true },
  );

export const Note = (options?: Options) =>
  field(
    `text of up to ${LIMITS.noteLength} characters, without control characters`,
    (m) => [
      satisfies(
        (value) =>
          typeof value === 'string' && printable(value.replace(/[\t\n\r]/g, ' '), 0, LIMITS.noteLength),
        m,
      ),
    ],
    { type: 'string', maxLength: LIMITS.noteLength },
    { ...options, trimmed: true },
  );

/** Taken exactly as sent: something that the server gave out. */
export const Text = (most: number, options?: Options) =>
  field(
    `text of 1 to ${most} characters`,
    (m) => [is.Length(1, most, m)],
    { type: 'string', minLength: 1, maxLength: most },
    options,
  );

export const Whole = (minimum: number, maximum: number, options?: Options) =>
  field(
    `a whole number from ${minimum} to ${maximum}`,
    (m) => [is.IsInt(m), is.Min(minimum, m), is.Max(maximum, m)],
    { type: 'integer', minimum, maximum },
    options,
  );

/** A whole number in a query string. */
export const Digits = (options?: Options) =>
  field(
    'a whole number, 0 or more',
    (m) => [is.Matches(/^\d{1,15}$/, m)],
    { type: 'string', pattern: '^\\d+$' },
    options,
  );

export const Flag = (options?: Options) =>
  field('true or false', (m) => [is.IsBoolean(m)], { type: 'boolean' }, options);

export const OneOf = (choices: readonly string[], options?: Options) =>
  field(
    `one of: ${choices.join(', ')}`,
    (m) => [is.IsIn(choices, m)],
    { type: 'string', enum: choices },
    options,
  );

/** What is inside is for the rules to check. */
export const Bag = (options?: Options) =>
  field('an object', (m) => [is.IsObject(m)], { type: Object }, options);

export const Bags = (most: number) =>
  field(
    `a list of up to ${most} objects`,
    (m) => [is.IsArray(m), is.ArrayMaxSize(most, m), is.IsObject({ ...m, each: true })],
    { type: 'array', items: { type: 'object' }, maxItems: most },
  );

export const Checked = (
  expected: string,
  test: (value: unknown) => boolean,
  schema: object,
  options?: Options,
) => field(expected, (m) => [satisfies(test, m)], schema, options);
