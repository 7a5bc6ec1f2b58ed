import { LIMITS, type Command, type Faces } from '@spellstream/protocol';
import { isObject } from 'class-validator';
import { Checked, Id, OneOf, Text, optional } from '../validation/fields.js';

export abstract class CommandDto<Type extends Command['type']> {
  @Id() id!: string;
  @Text(64) type!: Type;
}

const areFaces = (faces: unknown): boolean =>
  Array.isArray(faces) && faces.length <= LIMITS.facesPerPurpose && faces.every(Number.isSafeInteger);

const areDice = (dice: unknown): boolean =>
  isObject(dice) && Object.keys(dice).length <= LIMITS.dicePurposes && Object.values(dice).every(areFaces);

export abstract class RollingCommandDto<Type extends Command['type']> extends CommandDto<Type> {
  @Checked(
    `an object of up to ${LIMITS.dicePurposes} purposes, each with a list of up to ${LIMITS.facesPerPurpose} whole numbers`,
    areDice,
    { type: Object, additionalProperties: { type: 'array', items: { type: 'integer' } } },
    optional,
  )
  dice?: Faces;

  @OneOf(['table'], optional) roll?: 'table';
}
