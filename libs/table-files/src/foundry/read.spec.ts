import { describe, expect, it } from '@jest/globals';
import { notesOf, refusalOf, tableOf, tablesOf } from '../testing/read.js';

const table = (results: object[], formula = '1d4') => ({ name: 'Mishaps', formula, results });
const withResult = (fields: object) => JSON.stringify(table([{ range: [1, 4], weight: 1, ...fields }]));

describe('Foundry JSON', () => {
  it.each([
    [{ text: 'If HP < 5,  flee' }, 'If HP < 5,  flee'],
    [{ name: '', description: '<h2>Boom</h2><p>Salt &amp; <a href="x">ash</a></p>' }, 'Boom\nSalt & ash'],
    [{ name: 'Frogs', description: '' }, 'Frogs'],
    [{ name: 'Frogs', description: '<p>Many.</p>' }, 'Frogs: Many.'],
    [{ text: 'Cast @UUID[Item.abc]{Fog} for [[/r 1d4]] days' }, 'Cast Fog for 1d4 days'],
    [{ text: '[[2d6[fire]]] or [[/r 1d8]]{a little}' }, '2d6[fire] or a little'],
    [{ text: '<script>alert(1)</script><img src=x>Safe &lt;b&gt;' }, 'Safe <b>'],
  ])('reads the words of %j', (fields, text) => {
    expect(tableOf(withResult(fields)).rows).toEqual([{ min: 1, max: 4, text }]);
  });

  it('offers the die that fits, and keeps the one named', () => {
    expect(tableOf(JSON.stringify(table([{ range: [1, 100], text: 'Fog' }], '1d101')))).toMatchObject({
      name: 'Mishaps',
      die: 'd101',
      suggestedDie: 'd100',
      problems: [{ kind: 'gap', min: 101, max: 101 }],
      notes: ['The formula says 1d101; d100 fits the rows.'],
    });
  });

  it('says when a formula cannot be rolled', () => {
    const content = JSON.stringify(table([{ range: [1, 8], text: 'Fog' }], '1d8 + @luck'));
    expect(notesOf(content)).toMatch(/"1d8 \+ @luck", which cannot be rolled here; d8/);
  });

  it('says what is lost of links and secrets', () => {
    expect(notesOf(withResult({ text: 'Worse', resultId: 'abc' }))).toContain('Result 1 links to "Worse"');
    expect(notesOf(withResult({ text: '<section class="secret">Hush</section>' }))).toContain(
      'secret section',
    );
  });

  it('reads a list of tables', () => {
    const one = table([{ range: [1, 4], text: 'Fog' }]);
    const tables = tablesOf(JSON.stringify([one, table([]), one]));
    expect(tables.map(({ notes }) => notes)).toEqual([[expect.stringMatching(/skipped: 2\./)], []]);
  });

  it.each([
    ['{\n"name": "a",\n"results": [] "x"}', /not valid JSON at line 3/],
    ['{"name": "A sword"}', /no Foundry roll table/],
    [withResult({ range: [1, null] }), /^Result 1: its "range" must be two whole numbers/],
    [withResult({ text: '<b>'.repeat(501) }), /^Result 1: .* 500 HTML tags/],
  ])('refuses bad JSON, case %#', (content, message) => {
    expect(refusalOf(content, 'a.json')).toMatch(message);
  });
});
