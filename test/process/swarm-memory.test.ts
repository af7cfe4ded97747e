// A swarm that runs out of memory, which takes a process of its own and the built package.
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

const PACKAGE = new URL('../../dist/index.js', import.meta.url);

it('a tick that runs out of memory leaves the swarm whole, and it goes on when there is some again', () => {
  const source = `
    import { Grid, Pathfinder, Swarm } from '${PACKAGE}';
    const grid = new Grid(120, 120);
    grid.fill(60, 0, 1, 114, 1);
    const swarm = new Swarm(new Pathfinder(grid));
    for (let i = 0; i < 60; i++) {
      swarm.add({ x: 40, y: 100 }, { radius: i % 9 ? 0.4 : 0.9 }).moveTo({ x: 80, y: i < 30 ? 100 : 3 * i - 88 });
    }
    // Swarms cannot be dropped as tables can, so they take up whatever is left.
    const hogs = [];
    const ballast = [200, 4].map((side) => new Pathfinder(new Grid(side, side)));
    const errors = new Set();
    for (let tick = 0; tick < 300; tick++) {
      for (const finder of tick < 12 && tick % 4 === 0 ? ballast : []) {
        try {
          for (;;) (hogs[hogs.length] = new Swarm(finder)).add({ x: 1, y: 1 });
        } catch {}
      }
      if (tick === 12) for (const hog of hogs) hog.dispose();
      grid.set(0, 0, tick & 1);
      for (let done = false; !done; ) {
        try {
          swarm.tick();
          done = true;
        } catch (error) {
          errors.add(String(error));
          hogs.shift().dispose();
        }
      }
    }
    const astray = [...swarm].filter(({ x, state }) => x < 61 || state === 'moving' || state === 'no-route');
    console.log(JSON.stringify({ errors: [...errors], astray: astray.length }));
  `;
  const output = execFileSync(process.execPath, ['--wasm-max-mem-pages=128', '--input-type=module', '-e', source]);
  expect(JSON.parse(String(output))).toEqual({
    errors: [expect.stringMatching(/^RangeError: out of memory/)],
    astray: 0,
  });
});
