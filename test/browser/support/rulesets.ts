import type { Page } from 'playwright-core';
import { field, ok, press, type Room } from './index.js';

const DESK = { viewport: { width: 1280, height: 800 } };

export async function atRulesets(room: Room, link: string, device: object = DESK): Promise<Page> {
  const desk = await room.open(link, device);
  await press(desk, 'Rulesets');
  return desk;
}

export const importFile = (desk: Page, text: string) =>
  field(desk, 'Import a file').setInputFiles({
    name: 'mine.yaml',
    mimeType: 'text/yaml',
    buffer: Buffer.from(text),
  });

export const SPARK = {
  name: 'Spark',
  spell: { cost: { label: 'Cost' } },
  tracks: { strain: { label: 'Strain' } },
  cast: [{ pay: { strain: 'cost' } }, { if: 'strain > 3', then: [{ table: 'surge' }] }],
  sample: { name: 'Wren', spells: [{ name: 'Zap', input: { cost: 2 } }] },
  tables: { surge: { name: 'Surge', die: 'd2', rows: { 1: 'Calm', 2: 'Smoke' } } },
};

export async function withSpark(room: Room) {
  const table = await room.campaign();
  await table.gm.play({ type: 'SaveRuleset', ruleset: 'spark', document: SPARK });
  const saved = async (id = 'spark') => (await ok(table.gm.get(`/rulesets/${id}`))).document;
  async function edit(device?: object): Promise<Page> {
    const desk = await atRulesets(room, table.gmLink, device);
    await press(desk, 'Edit Spark');
    return desk;
  }
  return { ...table, saved, edit };
}
