import { Whole } from '../validation/fields.js';

export class RecapDto {
  @Whole(0, Number.MAX_SAFE_INTEGER) step!: number;
}
