// The release kernels keep their assertions.
import { expect, it } from 'vitest';
import { start } from '../../js/engine/start.js';

it('a failed assertion is an error with its message and its place', () => {
  const { allocate, release } = start();
  const block = allocate(64);
  release(block);
  expect(() => release(block)).toThrow(/^abort: freed twice at assembly\/base\/memory\.ts:\d+/);
});
