export { chartOf } from './chart.js';
export { proposeCorrection } from './corrections.js';
export { LogReader, answerFor } from './entries.js';
export { Feeds, type Delivery } from './feeds.js';
export { historyPage } from './history.js';
export { ANYONE, oldestNeededForViews, replayFrame, viewAt, viewOf } from './views.js';
