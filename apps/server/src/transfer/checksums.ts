import { createHash } from 'node:crypto';

const DIGITS = 12;
const endingWith = (sum: string): string => `,"sum":"${sum}"}`;
const ENDING_LENGTH = endingWith('0'.repeat(DIGITS)).length;

/** Each line's sum covers that line and the sum before it, so the first line that fails is where the harm is. */
export class RunningChecksum {
  private sum = '';

  /** Gives an object's JSON one more field, `sum`. */
  seal(json: string): string {
    this.sum = createHash('sha256').update(this.sum).update(json).digest('hex').slice(0, DIGITS);
    return json.slice(0, -1) + endingWith(this.sum);
  }

  check(line: string): void {
    if (this.seal(`${line.slice(0, -ENDING_LENGTH)}}`) !== line)
      throw new Error('its checksum does not match, so it was changed, or a line just before it is missing');
  }
}
