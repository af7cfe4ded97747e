import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decode, encode } from '../../js/engine/encoding.js';
import { WASM } from '../../js/generated/release.js';

it('every byte comes back from its text, which is safe in a page of any charset', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  expect(encode(bytes).text).toMatch(/^[&-}]+$/);
  expect(decode(encode(bytes))).toEqual(bytes);
});

it('the inlined kernels are the bytes that the compiler wrote', () => {
  expect(Buffer.compare(decode(WASM), readFileSync('build/release.wasm'))).toBe(0);
});
