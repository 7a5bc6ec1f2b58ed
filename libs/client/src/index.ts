export * from './connect.js';
export * from './http.js';
export type { Status } from './link.js';
export type { OutboxEntry } from './outbox.js';
export type { OutboxStorage } from './outbox-storage.js';
export * from './patched.js';
export * from './random-id.js';
