import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { internal } from '../../js/internal.js';
import { noiseMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { randomTrips } from '../../scenes/tile-map.js';
import { at, plain } from './helpers.js';

// Large and rough enough to take many slices on any machine.
const MAP = noiseMap(600, 600, 1, 0.2);
const TRIPS = randomTrips(MAP, 8, new Random(1));

function scene() {
  const grid = Grid.fromArray(MAP.width, MAP.height, MAP.tiles);
  return { grid, finder: new Pathfinder(grid) };
}

const answers = (finder) => TRIPS.map(({ from, to }) => plain(finder.findPath(from, to)));
const EXPECTED = answers(scene().finder);

describe('prepare()', () => {
  it('reports progress that rises to 1, lets timers run, and changes no answer', async () => {
    const { finder } = scene();
    const reports = [];
    let progressAtTimer: number;
    setTimeout(() => {
      progressAtTimer = reports.at(-1) ?? 0;
    });
    await finder.prepare({ onProgress: (fraction) => reports.push(fraction) });
    expect(reports.length).toBeGreaterThan(2);
    expect(reports).toEqual([...reports].sort((a, b) => a - b));
    expect(reports[0]).toBeGreaterThanOrEqual(0);
    expect(reports.at(-1)).toBe(1);
    expect(progressAtTimer).toBeLessThan(1);
    expect(answers(finder)).toEqual(EXPECTED);
  });

  it('can be called twice at once, and again when all is done', async () => {
    const { finder } = scene();
    await Promise.all([finder.prepare(), finder.prepare()]);
    await finder.prepare();
    expect(answers(finder)).toEqual(EXPECTED);
  });

  it('stops with the reason of its signal, and the next query finishes the work', async () => {
    const { finder } = scene();
    const controller = new AbortController();
    const reason = new Error('the level was left');
    const reports = [];
    const onProgress = (fraction) => reports.push(fraction) === 2 && controller.abort(reason);
    await expect(finder.prepare({ onProgress, signal: controller.signal })).rejects.toBe(reason);
    expect(reports).toHaveLength(2);
    await expect(finder.prepare({ signal: controller.signal })).rejects.toBe(reason);
    expect(answers(finder)).toEqual(EXPECTED);
  });

  it.each([0, 0.6])('answers a query made once progress passes %d', async (threshold) => {
    const { finder } = scene();
    let during: unknown;
    await finder.prepare({
      onProgress: (fraction) => {
        if (fraction >= threshold) during ??= answers(finder);
      },
    });
    expect(during).toEqual(EXPECTED);
  });

  it('takes in the edits made between its slices', async () => {
    const { grid, finder } = scene();
    const random = new Random(2);
    let edits = 0;
    const onProgress = () => {
      if (edits++ > 40) return;
      grid.fill(random.below(500), random.below(500), 100, 2, edits % 2);
      if (edits % 4 === 1) grid.link(random.pick(TRIPS).from, random.pick(TRIPS).to, { cost: 150 });
    };
    await finder.prepare({ onProgress });
    expect(answers(finder)).not.toEqual(EXPECTED);
    expect(answers(finder)).toEqual(answers(new Pathfinder(grid)));
  });

  it.each(['finder', 'grid'])('rejects when the %s is disposed on the way', async (disposed) => {
    const parts = scene();
    await expect(parts.finder.prepare({ onProgress: () => parts[disposed].dispose() })).rejects.toThrow('dispose()');
  });

  it.each([
    [{ progress: () => {} }, '"progress"'],
    [{ onProgress: 5 }, 'onProgress'],
    [{ signal: true }, 'signal'],
  ])('refuses %o', async (options, word) => {
    const finder = new Pathfinder(new Grid(3, 3));
    await expect(async () => finder.prepare(options)).rejects.toThrow(word);
    expect(finder.findPath(at(0, 0), at(2, 2)).cost).toBe(4);
  });
});

it('reads a new map, and one that has been refilled, a few sectors between two looks at the clock', () => {
  const grid = new Grid(512, 512);
  const { clearance } = new Pathfinder(grid, { moves: 8, costs: { 0: 1, 2: 2 } })[internal];
  for (const period of [0, 3, 5]) {
    grid.setTiles(
      0,
      0,
      512,
      512,
      Int32Array.from({ length: 512 ** 2 }, (_, i) => (i % period === 0 ? 2 : 0)),
    );
    const shares = [0];
    // With a deadline that has passed, each call does the least that it can.
    while (clearance.sync(0) === 0) shares.push(clearance.progress);
    const gains = [...shares.slice(1), 1].map((share, i) => share - shares[i]);
    expect(Math.max(...gains) * 64 ** 2).toBeLessThanOrEqual(300);
  }
});
