// A crowd that runs out of memory, which takes a process of its own and the built package.
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

const PACKAGE = new URL('../../dist/index.js', import.meta.url);

it('a tick that runs out of memory leaves the crowd whole, and the next call finishes it', () => {
  const source = `
    import { Crowd, Grid, Pathfinder } from '${PACKAGE}';
    function play(cramped) {
      const grid = new Grid(120, 120);
      grid.fill(60, 0, 1, 116, 1);
      const finders = [1, 2].map((size) => new Pathfinder(grid, { size }));
      const crowd = new Crowd(finders[0]);
      for (let i = 0; i < 120; i++) {
        const unit = crowd.add({ x: i % 2 ? 66 : 54, y: 110 }, { finder: finders[+(i % 5 === 0)], team: +(i > 99), nearest: true });
        if (i > 79) unit.engage();
        else unit.moveTo({ x: i % 2 ? 40 : 80, y: i < 40 ? 100 : i });
      }
      // Crowds cannot be dropped as tables can, so they take up whatever is left.
      const hogs = [];
      const ballast = [200, 40, 4].map((side) => new Pathfinder(new Grid(side, side)));
      const hog = () => {
        for (const finder of ballast) {
          try {
            for (;;) (hogs[hogs.length] = new Crowd(finder)).add({ x: 0, y: 0 });
          } catch {}
        }
      };
      const [history, errors] = [[], new Set()];
      for (let tick = 0; tick < 40; tick++) {
        if (cramped && tick % 4 === 0) hog();
        for (let done = false; !done; ) {
          try {
            crowd.tick();
            done = true;
          } catch (error) {
            errors.add(String(error));
            if ([...crowd].some((unit) => crowd.unitAt(unit) !== unit)) errors.add('a unit is out of its place');
            hogs.shift().dispose();
          }
        }
        history.push(crowd.positions().join());
        if (tick % 4 === 3) for (const other of hogs.splice(0)) other.dispose();
      }
      crowd.dispose();
      return { history, errors: [...errors] };
    }
    console.log(JSON.stringify([play(false), play(true)]));`;
  const flags = ['--wasm-max-mem-pages=256', '--input-type=module', '--eval', source];
  const [roomy, cramped] = JSON.parse(execFileSync(process.execPath, flags, { encoding: 'utf8', timeout: 60_000 }));
  expect(cramped.errors).toEqual([expect.stringMatching(/^RangeError: out of memory/)]);
  expect(cramped.history).toEqual(roomy.history);
});

it('crowds that are not disposed of are collected before they pile up', () => {
  const source = `
    import { Crowd, Grid, Pathfinder } from '${PACKAGE}';
    const finder = new Pathfinder(new Grid(1024, 1024));
    let most = 0;
    for (let i = 0; i < 300; i++) {
      new Crowd(finder).add({ x: 0, y: 0 });
      await new Promise(setImmediate);
      most = Math.max(most, process.memoryUsage().rss);
    }
    console.log(most / 2 ** 20);`;
  const megabytes = execFileSync(process.execPath, ['--input-type=module', '--eval', source], { encoding: 'utf8' });
  // All of them would take 1,600.
  expect(Number(megabytes)).toBeLessThan(800);
});
