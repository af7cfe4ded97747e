// Round agents: two blocks that swap sides, against recast-navigation and plain JS, and a horde on a player's heels.
import { Grid, Pathfinder, Swarm } from 'sectorpath';
import { Random } from '../../scenes/random.js';
import { RADIUS, rocksMap, SPEED, type SwarmScene, swapScene } from '../../scenes/swarms.js';
import type { Point } from '../../scenes/tile-map.js';
import { headline, kernelFigure, ratioFigure } from '../figures.js';
import { showNumber } from '../harness/markdown.js';
import { timeOnce } from '../harness/race.js';
import { largest, mean, median } from '../harness/statistics.js';
import type { Report, Settings, Table } from '../harness/suite.js';
import { recastPeer } from '../recast.js';
import { SwarmTwin } from '../twins/swarm.js';

const AGENTS = 1000;
/** The ticks that the walk takes with no one in the way. These are timed, so that nearly all are on the move in each. */
const TIMED_TICKS = 600;
/** Arrivals are counted after this many, within this many cells of their goals. */
const ALL_TICKS = 900;
const NEAR = 0.5;
/** The sides take turns of this many ticks. */
const TURN = 50;
const HORDE = 2000;
const HORDE_SIDE = 128;
const HORDE_TICKS = 600;
/** A tick's time is the least of this many plays of the same game, which leaves out the machine's own hiccups. */
const HORDE_PLAYS = 3;

/** Something that moves a scene's walkers. */
interface Mover {
  tick(): void;
  places(): Point[];
  dispose(): void;
}

interface Outcome {
  readonly times: number[];
  /** The share that has arrived. */
  readonly arrived: number;
}

function swarmMover({ map, walkers }: SwarmScene): Mover & { readonly swarm: Swarm } {
  const grid = Grid.fromArray(map.width, map.height, map.tiles);
  const swarm = new Swarm(new Pathfinder(grid));
  for (const walker of walkers) swarm.add(walker, { speed: SPEED }).moveTo(walker.goal);
  return { swarm, tick: () => swarm.tick(), places: () => [...swarm], dispose: () => swarm.dispose() };
}

function twinMover(scene: SwarmScene): Mover {
  const twin = new SwarmTwin(scene);
  return { tick: () => twin.tick(), places: () => Array.from(twin.x, (x, i) => ({ x, y: twin.y[i] })), dispose() {} };
}

async function recastMover({ map, walkers }: SwarmScene): Promise<Mover> {
  const peer = await recastPeer(map, walkers, RADIUS, SPEED);
  for (const [i, { goal }] of walkers.entries()) peer.send(i, goal);
  return peer;
}

function checkApart(name: string, places: readonly Point[]): void {
  const sorted = places.map(({ x, y }) => ({ x, y })).sort((a, b) => a.y - b.y);
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j].y < a.y + 2 * RADIUS; j++) {
      if (Math.hypot(a.x - sorted[j].x, a.y - sorted[j].y) < 1.8 * RADIUS)
        throw new Error(`two agents of ${name} overlap`);
    }
  }
}

/** Plays the scenes side by side. */
function play(movers: readonly (readonly [SwarmScene, Mover])[], ticks: number): Outcome[] {
  const times = movers.map((): number[] => []);
  for (let done = 0; done < ticks; done += TURN) {
    for (const [i, [, mover]] of movers.entries()) {
      for (let tick = 0; tick < TURN; tick++) times[i].push(timeOnce(mover.tick));
    }
  }
  return movers.map(([{ walkers }, mover], i) => {
    const near = mover
      .places()
      .filter(({ x, y }, j) => Math.hypot(x - walkers[j].goal.x, y - walkers[j].goal.y) < NEAR);
    return { times: times[i].slice(0, TIMED_TICKS), arrived: near.length / walkers.length };
  });
}

/** The microseconds of a tick in which all rest but one. */
function timeRest(swarm: Swarm): number {
  while ([...swarm].some(({ state }) => state === 'moving')) swarm.tick(10);
  swarm.add({ x: 1, y: 1 }, { speed: SPEED }).steer({ x: SPEED / 10, y: 0 });
  return mean(Array.from({ length: 200 }, () => timeOnce(() => swarm.tick())));
}

function playHorde(ticks: number): number[] {
  const { width, height, tiles } = rocksMap(HORDE_SIDE, 1);
  const swarm = new Swarm(new Pathfinder(Grid.fromArray(width, height, tiles)));
  const random = new Random(1);
  const place = (): Point => ({ x: random.next() * width, y: random.next() * height });
  const player = swarm.add({ x: width / 2, y: height / 2 }, { speed: 1.5 * SPEED, team: 1 });
  for (let i = 0; i < HORDE; i++) swarm.add(place(), { speed: SPEED }).chase(player);
  const times = Array.from({ length: ticks }, (_, tick) => {
    // It jumps on when the horde has hemmed it in, as no player could keep running.
    if (tick % 150 === 149) player.teleport(place());
    if (tick % 50 === 0) player.moveTo(place(), { nearest: true });
    return timeOnce(() => swarm.tick());
  });
  checkApart('the horde', [...swarm]);
  swarm.dispose();
  return times;
}

function hordeTable(ticks: number): Table {
  const plays = Array.from({ length: HORDE_PLAYS }, () => playHorde(ticks));
  const [first, ...times] = plays[0].map((_, tick) => Math.min(...plays.map((times) => times[tick])));
  return {
    title: 'A horde',
    note:
      `${showNumber(HORDE)} agents chase a player who runs and teleports among rocks on ${HORDE_SIDE}×${HORDE_SIDE}, for ${ticks} ticks. ` +
      `Each tick counts as the least of ${HORDE_PLAYS} plays of the same game, new fields included. The first finds every agent's way.`,
    columns: ['agents', 'median tick, µs', 'slowest after the first, µs', 'first, µs'],
    rows: [[showNumber(HORDE), median(times), largest(times), first]],
  };
}

export async function swarm({ peers, quick }: Settings): Promise<Report> {
  const [scene, large] = [swapScene(AGENTS), swapScene(10 * AGENTS)];
  const warmUp = swapScene(AGENTS / 2);
  play(
    [swarmMover, twinMover].map((mover) => [warmUp, mover(warmUp)] as const),
    TIMED_TICKS / 2,
  );
  const ours = swarmMover(scene);
  const sides: [string, SwarmScene, Mover][] = [
    ['sectorpath', scene, ours],
    ['the same algorithm in plain JS', scene, twinMover(scene)],
  ];
  if (peers) sides.push(['recast-navigation', scene, await recastMover(scene)]);
  if (!quick) sides.push(['sectorpath', large, swarmMover(large)]);
  const outcomes = play(
    sides.map(([, ...mover]) => mover),
    quick ? 2 * TURN : ALL_TICKS,
  );
  for (const [name, , mover] of sides.slice(0, 2)) checkApart(name, mover.places());
  const means = outcomes.map(({ times }) => mean(times));
  const work = `a tick of ${showNumber(AGENTS)} round agents`;
  const resting = timeRest(ours.swarm);
  for (const [, , mover] of sides) mover.dispose();
  return {
    tables: [
      {
        title: 'Two blocks that swap sides',
        note:
          `Each agent has a goal of its own, ${TIMED_TICKS} ticks away on open ground, and those ticks are timed. It has arrived if it is within ` +
          `${NEAR} cells of it after ${ALL_TICKS}. The JS knows only open ground, and recast-navigation's mesh is not timed.`,
        columns: ['contender', 'agents', 'mean tick, µs', 'arrived, %'],
        rows: [
          ...sides.map(([name, { walkers }], i) => [
            name,
            showNumber(walkers.length),
            means[i],
            100 * outcomes[i].arrived,
          ]),
          ['sectorpath, with all at rest but one', showNumber(AGENTS), resting, Number.NaN],
        ],
      },
      hordeTable(quick ? 2 * TURN : HORDE_TICKS),
    ],
    figures: [
      headline(ratioFigure(work, 'our swarm in JS, without walls', [means[1] / means[0]]), means[0]),
      { ...ratioFigure(work, 'recast-navigation', [peers ? means[2] / means[0] : Number.NaN]), place: 'libraries' },
      kernelFigure(work, means[1], means[0]),
    ],
  };
}
