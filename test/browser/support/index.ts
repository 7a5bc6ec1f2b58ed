export * from '../../support/index.js';
export * from './page.js';
export * from './room.js';
