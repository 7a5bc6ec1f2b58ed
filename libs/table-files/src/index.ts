export { MAX_ROW_CHARACTERS, MAX_TABLE_FILE_BYTES, MAX_TABLE_ROWS } from '@spellstream/protocol';
export { toFoundryJson } from './foundry/write.js';
export { toCsv } from './grid/write.js';
export { readTableFile } from './read-table-file.js';
