import { SERVER_LIMITS, tooLarge } from '../platform/limits.js';

export interface Line {
  /** From 1, as an editor counts. */
  readonly number: number;
  readonly text: string;
}

const { importBytes, importLineBytes } = SERVER_LIMITS;

export function checkImportSize(bytes: number): void {
  if (bytes > importBytes) throw tooLarge('The file', importBytes);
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
    if (unfinished.length > importLineBytes) throw tooLarge(`Line ${number + 1}`, importLineBytes);
  }
  if (unfinished.trim()) yield { number: number + 1, text: unfinished.trim() };
}
