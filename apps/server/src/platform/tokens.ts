/** Injection tokens for what has no class of its own. */
export const STORE = Symbol('EventStore');
export const LOG = Symbol('Logger');
