// The benchmark's contenders solve the same problems as the library; and those of its measures that involve no clock.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readTrack } from '../../bench/dynamic-track.js';
import { mapRows } from '../../bench/figures.js';
import { familyOf } from '../../bench/harness/maps.js';
import { pagesOf } from '../../bench/harness/publish.js';
import { courseOf, FEWEST_ITEMS, race } from '../../bench/harness/race.js';
import { speedUp } from '../../bench/harness/statistics.js';
import { easystarPeer, jumpPointPeer, l1Peer, ngraphPeer } from '../../bench/peers.js';
import { runProbe } from '../../bench/probes.js';
import { checkCosts, excessesOf } from '../../bench/sides.js';
import { SUITES } from '../../bench/suites.js';
import { AStar, BucketQueue } from '../../bench/twins/astar.js';
import { BucketAStar } from '../../bench/twins/bucket-astar.js';
import { kernelContests } from '../../bench/twins/contests.js';
import { JumpSearch } from '../../bench/twins/jump-search.js';
import { SectorSearch } from '../../bench/twins/sector-search.js';
import { TurningAStar } from '../../bench/twins/turning-astar.js';
import { waveContests } from '../../bench/twins/wave-contests.js';
import { cityMap, noiseMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { randomTrips } from '../../scenes/tile-map.js';
import { solve } from '../support/oracle.js';
import { assertClose } from '../support/validate.js';
import { worldOf } from '../support/world.js';

const CITY = cityMap(75, 53, 1);
const COUNTRY = withTerrain(CITY, 1);
const TRIPS = randomTrips(CITY, 10, new Random(1));
const HEXES = { moves: 6, layout: 'odd-r' };

describe('the contenders', () => {
  it.each([
    ['l1-path-finder', CITY, {}, () => l1Peer(CITY)],
    ['PathFinding.js', CITY, { moves: 8 }, () => jumpPointPeer(CITY)],
    ['easystarjs', COUNTRY, { costs: TERRAIN_COSTS }, () => easystarPeer(COUNTRY, TERRAIN_COSTS)],
    ['ngraph.path', CITY, { turnCost: 2 }, () => ngraphPeer(CITY, 1, 2)],
  ])('%s is set up to find the cheapest path', (_, map, agent, makePeer) => {
    const peer = makePeer();
    for (const { from, to } of TRIPS) {
      peer.reset?.();
      peer.search(from, to);
      assertClose(peer.cost(), solve(worldOf(map), agent, from, to).cost);
    }
  });

  it.each([
    ['A* with buckets', {}, () => new BucketAStar(COUNTRY, TERRAIN_COSTS)],
    ['A* with a heap', {}, () => new AStar(COUNTRY, TERRAIN_COSTS)],
    ['the sector search', {}, () => new SectorSearch(COUNTRY, TERRAIN_COSTS)],
    ['hex A* with a heap', HEXES, () => new AStar(COUNTRY, TERRAIN_COSTS, HEXES)],
    ['hex A* with buckets', HEXES, () => new AStar(COUNTRY, TERRAIN_COSTS, { ...HEXES, queue: new BucketQueue(9999) })],
  ])('%s, in JS, finds the cheapest path', (_, agent, makeTwin) => {
    const twin = makeTwin();
    for (const { from, to } of [...TRIPS, { from: TRIPS[0].from, to: TRIPS[0].from }]) {
      expect(twin.search(from, to)).toBe(solve(worldOf(COUNTRY), { ...agent, costs: TERRAIN_COSTS }, from, to).cost);
    }
  });

  it('the sector search, in JS, is not ended early by a stale entry of its heap', () => {
    const noise = noiseMap(128, 128, 1);
    const country = withTerrain(noise, 1);
    const [twin, plain] = [SectorSearch, BucketAStar].map((Search) => new Search(country, TERRAIN_COSTS));
    for (const { from, to } of randomTrips(noise, 120, new Random(1))) {
      expect(twin.search(from, to)).toBe(plain.search(from, to));
    }
  });

  it.each([
    ['jump point search', { moves: 8 }, (map) => new JumpSearch(map)],
    ['A* with turns', { turnCost: 2 }, (map) => new TurningAStar(map, 1, 2)],
  ])('%s, in JS, finds the cheapest path on uniform ground', (_, agent, makeTwin) => {
    for (const map of [CITY, noiseMap(70, 40, 1)]) {
      const twin = makeTwin(map);
      for (const { from, to } of randomTrips(map, 10, new Random(2))) {
        assertClose(twin.search(from, to), solve(worldOf(map), agent, from, to).cost);
      }
    }
  });

  it.each([...kernelContests(CITY, TRIPS), ...waveContests(CITY, [TRIPS[0].to])])(
    '$name gives the same results in JS and WASM',
    ({ check }) => {
      expect(check).not.toThrow();
    },
  );
});

describe('a race', () => {
  const course = courseOf([...Array(60).keys()]);

  it('times each item once, and warms up on others', () => {
    const calls = Array(60).fill(0);
    const { side } = race(course, { side: { run: (item) => calls[item]++, answer: Number } });
    expect(side.answers).toEqual(Array(50).fill(0));
    expect(calls.slice(0, 50)).toEqual(Array(50).fill(1));
    expect(calls[50]).toBeGreaterThan(0);
  });

  it('stops a side that is out of time once it has timed enough items, and skips an absent one', () => {
    const long = courseOf([...Array(4 * FEWEST_ITEMS).keys()]);
    const { slow, absent } = race(long, { slow: { run: (item) => item, answer: Number, seconds: 0 }, absent: false });
    expect(slow.answers).toEqual([...Array(FEWEST_ITEMS).keys()]);
    expect(absent.times).toEqual([]);
  });

  it('fails on any cost that differs from the exact one, or lies below it', () => {
    const timing = (...answers) => ({ times: [], answers });
    expect(() => checkCosts('a peer', timing(1, Infinity, 3), timing(1, Infinity))).not.toThrow();
    expect(() => checkCosts('a peer', timing(1, 2, 3), timing(1, 2, 3.01))).toThrow('a peer: trip 2');
    expect(() => checkCosts('a peer', timing(Infinity), timing(5))).toThrow('trip 0');
    expect(excessesOf([3, Infinity, Infinity], [2, Infinity, 2])).toEqual([50, 0, Infinity]);
    expect(() => excessesOf([1], [2])).toThrow('trip 0');
  });
});

describe('the dynamic track', () => {
  const patches = 'type patch\npatches 1\npatch 0\nheight 2\nwidth 3\nmap\n@..\n.T.\n';
  const scenario =
    'version 2\nheight 5\nwidth 9\npatch a.patch\ncommands\nQ 0 0 1 2 3 2.5\nP 0 0 4 1\nQ 1 0 0 4 1 -1\n';

  it.each(['\n', '\r\n'])('is read with the line end %j', (end) => {
    const patch = { x: 4, y: 1, width: 3, height: 2, tiles: Uint8Array.of(1, 0, 0, 0, 1, 0) };
    expect(readTrack(scenario.replaceAll('\n', end), patches.replaceAll('\n', end))).toEqual({
      width: 9,
      height: 5,
      stages: [
        { patches: [], from: { x: 0, y: 1 }, to: { x: 2, y: 3 }, length: 2.5 },
        { patches: [patch], from: { x: 0, y: 0 }, to: { x: 4, y: 1 }, length: Infinity },
      ],
    });
  });

  it('names a patch that is missing or cut short', () => {
    expect(() => readTrack(scenario.replace('P 0 0', 'P 0 7'), patches)).toThrow('patch 7');
    expect(() => readTrack(scenario, patches.slice(0, -2))).toThrow('patch 0 has 5 cells');
  });
});

describe('the report', () => {
  const read = (path) => readFileSync(path, 'utf8');
  const pagesWith = (report) =>
    pagesOf(Object.fromEntries(Object.keys(SUITES).map((name) => [name, report(name)])), read);
  const ratio = (work, value, more = {}) => ({ work, against: 'a rival', value, unit: '×', ...more });

  it("puts each suite's tables and figures on one page, and its comparisons with a release on none", () => {
    const table = (title) => ({ title, columns: ['a'], rows: [[1]] });
    const pages = pagesWith((name) => ({
      tables: [table(`table of ${name}!`)],
      figures: [ratio(`figure of ${name}!`, 2), ratio(`kernel of ${name}!`, 2, { place: 'kernels' })],
      release: { tables: [table(`release of ${name}!`)], figures: [ratio(`release of ${name}!`, 0.5)] },
    }));
    const expected = Object.keys(SUITES).flatMap((name) =>
      ['table', 'figure', 'kernel'].map((kind) => `${kind} of ${name}!`),
    );
    expect(
      Object.values(pages)
        .join()
        .match(/\w+ of [\w-]+!/g)
        .sort(),
    ).toEqual(expected.sort());
  });

  it('shows headlines in the README and the chart, and every loss in the account', () => {
    const figures = [
      ratio('mostly won!', 4.24, { place: 'headline', microseconds: 1520, byMap: { maze: 0.5, city: 36 } }),
      ratio('lost!', 0.25),
      ratio('won!', 3, { place: 'libraries' }),
    ];
    const pages = pagesWith((name) => ({ tables: [], figures: name === 'memory' ? figures : [] }));
    expect(pages['README.md']).toMatch(/\| mostly won! +\| 1\.5 ms +\| a rival +\| 4\.2× +\|/);
    expect(pages['README.md']).toContain('3× as fast as a rival');
    expect(pages['docs/performance.svg'].match(/<circle/g)).toHaveLength(2);
    const losses = pages['docs/performance.md'].match(/^\|.*!.*/gm).map((row) => row.replace(/ +/g, ' '));
    expect(losses).toEqual(['| mostly won! | a rival | 0.5× on maze |', '| lost! | a rival | 0.25× |']);
  });

  it('compares two sides on the trips that both reached', () => {
    expect(speedUp([1, 3, 1000], [10, 30])).toBe(10);
  });

  it('knows the families of the public maps and of the generated ones', () => {
    const families = {
      games: ['den520d', 'AR0011SR', 'Aftershock'],
      cities: ['Berlin_0_256', 'city-1024'],
      rooms: ['16room_000', 'rooms-512'],
      'wide mazes': ['maze512-16-0', 'maze-512-16'],
      'narrow mazes': ['maze512-1-0', 'maze-512-1'],
      noise: ['random512-25-0', 'noise-512'],
    };
    for (const [family, names] of Object.entries(families))
      for (const name of names) expect(familyOf(name)).toBe(family);
  });

  it('merges the maps of a family into a row', () => {
    const results = Object.entries({ 'noise-512': 5, den520d: 1, arena2: 2 }).map(([name, time]) => ({ name, time }));
    const sum = ['sum', ({ time }) => time, (times) => times.reduce((a, b) => a + b)];
    expect(mapRows({ eachMap: false }, results, [sum]).rows).toEqual([
      ['games', 3],
      ['noise', 5],
      ['all', 8],
    ]);
  });
});

describe('in a process of its own, the built package', () => {
  it('allocates nothing in a warm query with into', () => {
    expect(runProbe('allocation').bytes).toBe(0);
  });

  it('keeps memory flat through edits and queries', () => {
    expect(runProbe('churn', 0.05).growthMegabytes).toBeLessThan(1);
  });
});
