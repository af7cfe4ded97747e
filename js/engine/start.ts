// Compiles the kernels, or says why the host will not. docs/hosts.md lists the same causes.
import { instantiateSync } from '@assemblyscript/loader';
import type { Kernels } from '../generated/kernels.js';
import { WASM } from '../generated/release.js';
import { decode } from './encoding.js';
import { IMPORTS } from './host.js';

const HOSTS = 'Chrome 115, Firefox 97, Safari 16.4, Node 20.19 or later';

/** Why a valid module did not start, and the cure. Hosts use one class of error for several causes, so read its text. */
function explain(refusal: string): string {
  if (/main thread/.test(refusal)) return `this browser compiles it only in a worker. Use one, or ${HOSTS}`;
  if (/memory/i.test(refusal)) return `the host has no memory for it (${refusal})`;
  if (/CSP|Content Security Policy/i.test(refusal)) {
    return "a Content Security Policy forbids it, so add 'wasm-unsafe-eval' to its script-src";
  }
  if (globalThis.navigator?.userAgent === 'Cloudflare-Workers') {
    return (
      "Cloudflare Workers compile only at startup. Make one query at your module's top level, " +
      'with a compatibility date of 2025-06-01 or later'
    );
  }
  return `the host refused (${refusal})`;
}

export function start(): Kernels {
  if (typeof WebAssembly === 'undefined') {
    throw new Error(
      'sectorpath needs WebAssembly, which is missing or switched off here: enable it, or use another host',
    );
  }
  const bytes = decode(WASM);
  try {
    // The loader turns a failed assertion into an error with its message. Its wrapped exports double the cost of a call.
    return instantiateSync(bytes, IMPORTS).instance.exports as unknown as Kernels;
  } catch (cause) {
    const problem = WebAssembly.validate(bytes)
      ? `could not start its WebAssembly: ${explain(String(cause))}`
      : `needs WebAssembly SIMD: use ${HOSTS}, and on x86 a processor with SSE4.1`;
    throw new Error(`sectorpath ${problem}`, { cause });
  }
}
