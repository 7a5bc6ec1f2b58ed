import { decodeHTML, escapeUTF8 } from 'entities';
import { compile } from 'html-to-text';
import { count, Refusal } from '../draft.js';

const MAX_HTML_CHARACTERS = 20_000;
const MAX_HTML_TAGS = 500;

const block = { leadingLineBreaks: 1, trailingLineBreaks: 1, uppercase: false };
const htmlToText = compile({
  wordwrap: false,
  selectors: [
    { selector: 'a', format: 'inline' },
    { selector: 'img', format: 'skip' },
    { selector: 'hr', format: 'lineBreak' },
    { selector: 'ul', options: { ...block, itemPrefix: '• ' } },
    ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' ' } })),
    ...['p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote', 'table', 'tr'].map((selector) => ({
      selector,
      format: 'block',
      options: block,
    })),
  ],
});

const LABEL = String.raw`(?:\{([^{}]*)\})?`;
const LINK = new RegExp(String.raw`(?:@|&amp;|&)[A-Z][A-Za-z]{1,20}\[([^[\]]*)\]${LABEL}`, 'g');
const INLINE_ROLL = new RegExp(String.raw`\[\[((?:[^[\]]|\[[^[\]]*\])+)\]\]${LABEL}`, 'g');

/** Foundry's HTML, links and inline rolls as the words that it would show. */
export function plainWords(html: string, place: string): string {
  if (html.length > MAX_HTML_CHARACTERS)
    throw new Refusal(
      `${place}: the text and its HTML go past the limit of ${count(MAX_HTML_CHARACTERS)} characters.`,
    );
  const lines = html
    .replace(LINK, (_, target: string, label?: string) => label ?? target)
    .replace(
      INLINE_ROLL,
      (_, roll: string, label?: string) =>
        label ?? roll.replace(/^\/(?:r|roll|gmr|gmroll|br|blindroll)\s/, '').trim(),
    )
    .split('<br>');
  const tags = lines.join('').match(/<[a-z/!]/gi)?.length ?? 0;
  if (tags > MAX_HTML_TAGS)
    throw new Refusal(`${place}: the text has more than the limit of ${MAX_HTML_TAGS} HTML tags.`);
  // Older Foundry holds plain text, whose spaces and line breaks HTML's rules would collapse.
  return (tags ? htmlToText(lines.join('<br>')) : decodeHTML(lines.join('\n'))).trim();
}

/** Brackets are escaped too, so that words which look like a link are read back as they were. */
export const toHtml = (text: string): string =>
  escapeUTF8(text)
    .replaceAll('&apos;', "'")
    .replace(/(?<=\[|[@;][A-Z][A-Za-z]{1,20})\[/g, '&#91;')
    .replaceAll('\n', '<br>');
