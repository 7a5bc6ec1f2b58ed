import type { Amend, CorrectionCommand, Redo, Undo, Values } from '@spellstream/protocol';
import { isBoolean, length } from 'class-validator';
import { SERVER_LIMITS } from '../platform/limits.js';
import { Bag, Checked, Flag, Id, Ids, optional } from '../validation/fields.js';
import { CommandDto } from './command.dto.js';

abstract class CorrectionDto<Type extends CorrectionCommand['type']> extends CommandDto<Type> {
  @Checked(
    'the token of a needs-confirm answer, or true',
    (value) => isBoolean(value) || length(value, 1, 64),
    { oneOf: [{ type: 'string' }, { type: 'boolean' }] },
    optional,
  )
  confirm?: string | boolean;

  @Ids(SERVER_LIMITS.keptActions, optional) keep?: string[];
  @Flag(optional) preview?: boolean;
}

abstract class SelectingDto<Type extends 'Undo' | 'Redo'> extends CorrectionDto<Type> {
  @Id(optional) action?: string;
  @Id(optional) after?: string;
}

export class UndoDto extends SelectingDto<'Undo'> implements Undo {}

export class RedoDto extends SelectingDto<'Redo'> implements Redo {}

export class AmendDto extends CorrectionDto<'Amend'> implements Amend {
  @Id() action!: string;
  @Bag() change!: Values;
}
