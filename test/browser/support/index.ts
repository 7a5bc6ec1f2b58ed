export * from '../../support/index.js';
export * from './page.js';
export * from './play.js';
export * from './room.js';
