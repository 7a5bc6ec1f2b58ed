import { Refusal } from '@spellstream/protocol';
import { SERVER_LIMITS, describeBytes } from '../platform/limits.js';

export interface Line {
  /** From 1, as an editor counts. */
  readonly number: number;
  readonly text: string;
}

const { importBytes, importLineBytes } = SERVER_LIMITS;

export function checkImportSize(bytes: number): void {
  if (bytes > importBytes)
    throw new Refusal('too-large', `The file is larger than the limit of ${describeBytes(importBytes)}.`);
}

/** The lines that are not blank, without a BOM or line ends. `readline` would hold a line of any length. */
export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let [bytes, number, unfinished] = [0, 0, ''];
  for await (const chunk of chunks) {
    checkImportSize((bytes += chunk.length));
    const [first, ...others] = decoder.decode(chunk, { stream: true }).split('\n');
    const texts = [unfinished + first, ...others];
    unfinished = texts.pop()!;
    for (const text of texts) {
      number++;
      if (text.trim()) yield { number, text: text.trim() };
    }
    if (unfinished.length > importLineBytes)
      throw new Refusal('too-large', `Line ${number + 1} is longer than ${describeBytes(importLineBytes)}.`);
  }
  if (unfinished.trim()) yield { number: number + 1, text: unfinished.trim() };
}
