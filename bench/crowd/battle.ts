// The battle's tick, against the release's and against other ways to find the same units' next steps.
import type { Pathfinder } from 'sectorpath';
import { BATTLE_COSTS, BATTLE_SPEED, BATTLE_TICKS, createBattle } from '../../scenes/battle.js';
import { GROUND, type Point, type TileMap, type Trip, WALL } from '../../scenes/tile-map.js';
import { headline, RELEASE, ratioFigure } from '../figures.js';
import { CURRENT } from '../harness/library.js';
import { race, type Side } from '../harness/race.js';
import { mean } from '../harness/statistics.js';
import type { Report, Settings } from '../harness/suite.js';
import { l1Peer } from '../peers.js';
import { finderSide } from '../sides.js';
import { UniformWave } from '../twins/wave.js';
import { muster, type Place, placesOf, raceTicks } from './armies.js';
import { timeRecastBattle } from './recast.js';

const ROUNDS = 5;
/** A unit steps at most once in this many ticks, which make a beat. */
const TICKS_PER_BEAT = Math.round(1 / BATTLE_SPEED);
/** The other contenders are timed on one beat in this many, and warmed up on those halfway between. */
const BEATS_PER_SAMPLE = 8;

interface Beat {
  readonly firstTick: number;
  /** Each team's units. */
  readonly teams: readonly Place[][];
  /** Of the units that step in this beat. */
  readonly trips: readonly (Trip & { readonly from: Place })[];
}

/** From each of `movers` to the enemy that is nearest as the crow flies. Choosing it is charged to no one. */
function tripsToEnemies(places: readonly Place[], movers: readonly Place[] = places): Beat['trips'][number][] {
  const gap = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const teams = teamsOf(places);
  return movers.map((from) => ({
    from,
    to: teams[1 - from.team].reduce((best, enemy) => (gap(from, enemy) < gap(from, best) ? enemy : best)),
  }));
}

function teamsOf(places: readonly Place[]): Place[][] {
  return [0, 1].map((team) => places.filter((place) => place.team === team));
}

function watchBattle(): { warmUp: Beat[]; timed: Beat[] } {
  const { crowd } = createBattle();
  const beats: Beat[] = [];
  for (let firstTick = 0; firstTick < BATTLE_TICKS; firstTick += TICKS_PER_BEAT) {
    const before = placesOf(crowd);
    for (let i = 0; i < TICKS_PER_BEAT; i++) crowd.tick();
    if ((firstTick / TICKS_PER_BEAT) % (BEATS_PER_SAMPLE / 2) !== 0) continue;
    const after = placesOf(crowd);
    const movers = before.filter(({ x, y }, i) => x !== after[i].x || y !== after[i].y);
    beats.push({ firstTick, teams: teamsOf(before), trips: tripsToEnemies(before, movers) });
  }
  const [warmUp, timed] = [0, 1].map((half) => beats.filter((_, i) => i % 2 === half));
  return { warmUp, timed };
}

function l1Side(walls: TileMap): Side<Beat> {
  const peer = l1Peer(walls);
  return {
    run({ trips }: Beat): void {
      for (const { from, to } of trips) peer.search(from, to);
    },
  };
}

/** A wave from each team once a beat, down which the enemies that step look for their next cell. */
function teamFieldSide(walls: TileMap): Side<Beat> {
  const waves = [0, 1].map(() => new UniformWave(walls, { [GROUND]: 1 }));
  return {
    run({ teams, trips }: Beat): number {
      for (const [team, wave] of waves.entries()) wave.spread(teams[team]);
      return trips.reduce((sum, { from }) => sum + waves[1 - from.team].nextIndex(from), 0);
    },
  };
}

function askNextSteps(finder: Pathfinder, { trips }: Beat): void {
  for (const { from, to } of trips) finder.nextStep(from, to);
}

export async function battle({ quick, peers, release }: Settings): Promise<Report> {
  const { map, crowd } = createBattle();
  const places = placesOf(crowd);
  const beats = watchBattle();
  const ticks = raceTicks(
    { ours: () => muster(CURRENT, map, places), earlier: release && (() => muster(release, map, places)) },
    BATTLE_TICKS,
    quick ? 2 : ROUNDS,
  );
  // l1-path-finder and the JS field know no costs, so to them a swamp is open ground.
  const walls: TileMap = { ...map, tiles: map.tiles.map((tile) => Number(tile === WALL)) };
  const timings = race(beats, {
    steps: finderSide(CURRENT, { map: walls }, askNextSteps),
    weightedSteps: finderSide(CURRENT, { map, agent: { costs: BATTLE_COSTS } }, askNextSteps),
    l1: peers && l1Side(walls),
    field: teamFieldSide(walls),
  });
  const recast = peers ? await timeRecastBattle(createBattle(), tripsToEnemies) : null;

  const sampled = (times: readonly number[]): number =>
    mean(beats.timed.flatMap(({ firstTick }) => times.slice(firstTick, firstTick + TICKS_PER_BEAT)));
  const perTick = (name: keyof typeof timings): number => mean(timings[name].times) / TICKS_PER_BEAT;
  const [ours, l1] = [sampled(ticks.ours), perTick('l1')];
  const contenders: [string, number][] = [
    ['Crowd', ours],
    ['`nextStep` for each step, swamps ignored', perTick('steps')],
    ['`nextStep` for each step, swamps counted', perTick('weightedSteps')],
    ['l1-path-finder for each step, swamps ignored', l1],
    ['a JS field for each team, swamps ignored', perTick('field')],
  ];
  if (recast) contenders.push(["recast-navigation's crowd", sampled(recast)]);
  const earlier = ratioFigure('a tick of the battle', RELEASE, [mean(ticks.earlier) / mean(ticks.ours)]);
  const note =
    `500 against 500 on ${map.width}×${map.height}, with walls and swamps. All engage, and step every ${TICKS_PER_BEAT} ticks. ` +
    'The rivals are asked for the steps that the crowd took, and only recast-navigation keeps units apart.';
  const rival = ratioFigure('a tick of the 500 v 500 battle', 'a JS field for each team', [perTick('field') / ours]);
  return {
    tables: [{ title: 'The battle', note, columns: ['moving 1,000 units', 'mean tick µs'], rows: contenders }],
    figures: [headline(rival, ours)],
    release: { figures: [earlier] },
  };
}
