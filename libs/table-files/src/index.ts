export { toFoundryJson } from './foundry/write.js';
export { toCsv } from './grid/write.js';
export { readTableFile } from './read-table-file.js';
