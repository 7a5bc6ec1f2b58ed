import { LIMITS } from '@spellstream/protocol';
import { Flag, Id, Ids, Name, Text, optional } from '../validation/fields.js';

export class NewSeatDto {
  @Name() name!: string;
  @Ids(LIMITS.casters) casters!: string[];
}

export class SeatChangeDto {
  @Name(optional) name?: string;
  @Ids(LIMITS.casters, optional) casters?: string[];
}

export class JoiningDto {
  @Flag(optional) open?: boolean;
  @Text(300, optional) address?: string;
}

export class JoinDto {
  @Id() caster!: string;
  @Name(optional) name?: string;
}

export class ClaimAnswerDto {
  @Flag() approve!: boolean;
}
