// Every entry point at once, for the script-tag build that has them all.
export * from './debug/index.js';
export * from './index.js';
export * from './maps/index.js';
