// Stand-ins for two globals that @assemblyscript/loader touches as it is imported. The bundler injects them.

/** jsdom has none. The loader wants it only for long messages, and does without where `decode` fails. */
export const TextDecoder = globalThis.TextDecoder ?? class {};

const { hasOwn } = Object;

/** Takes the loader's write to `Object.hasOwn`, which would throw where built-ins are frozen. */
export const statics = { hasOwn };
