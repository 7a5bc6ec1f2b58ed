export * from './cleanup.js';
export * from './http.js';
export * from './process.js';
export * from './server.js';
export * from './socket.js';
export * from './table.js';
export * from './until.js';
