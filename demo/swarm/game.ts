// The rules of the survivors game. It knows nothing of the page. Lengths are in cells, and times in seconds.
import { type Cell, Grid, Pathfinder, Swarm, type SwarmAgent } from 'sectorpath';
import { BATTLE_COSTS } from '../../scenes/battle.js';
import { Random } from '../../scenes/random.js';
import { between, cellOf, distance, type Point } from '../shared/cells.js';
import { Ground } from '../shared/ground.js';
import { Stopwatch } from '../shared/timing.js';
import { MONSTERS, type Monster, randomMonster } from './monsters.js';
import { ruinsFor } from './ruins.js';

/** What a weapon leaves on the screen: a bolt to `end` or, without one, a ring. */
export interface Flash {
  readonly from: Point;
  readonly end?: Point;
  readonly radius: number;
  /** From 0 to 1. */
  age: number;
}

export const HERO = { radius: 0.6, speed: 8, health: 100, team: 0 };
const HORDE_TEAM = 1;
const BOLT = { reload: 0.12, range: 10, damage: 2 };
const RING = { reload: 2.2, range: 6, rangePerLevel: 0.5, mostRange: 12, damage: 4 };
/** The felled leave gems, which fly to a hero who comes within `pull`. Beyond `most`, the oldest fade. */
const GEMS = { pull: 2.5, speed: 16, most: 400 };
/** Level n takes this many gems times (n − 1)². */
const GEMS_PER_LEVEL = 30;
const HEALTH_PER_LEVEL = 15;
/** Newcomers gain their own health again in each stretch of this length, so every game ends. */
const TOUGHENING_SECONDS = 40;
/** No enemy appears nearer to the hero. */
const SAFE_DISTANCE = 24;
/** Of the horde: the most that is replaced in a second. */
const REINFORCEMENT = 0.1;
/** The share of the map that the visitor may wall. The rest has room for the whole horde. */
const STONE = 0.25;
const FLASH_SECONDS = 0.3;
const WIDEST = Math.max(...MONSTERS.map(({ radius }) => radius));

export class Game {
  readonly ground: Ground;
  readonly swarm: Swarm;
  readonly hero: SwarmAgent;
  readonly enemies = new Map<SwarmAgent, { readonly monster: Monster; health: number }>();
  readonly engineTime = new Stopwatch();
  flashes: Flash[] = [];
  gems: Point[] = [];
  health = HERO.health;
  seconds = 0;
  kills = 0;
  level = 1;
  /** How many more cells of wall may be raised. */
  stone: number;
  #gathered = 0;
  readonly #finder: Pathfinder;
  readonly #horde: number;
  readonly #random: Random;
  #untilBolt = 0;
  #untilRing = RING.reload;

  /** The game keeps up a horde of `enemies`. */
  constructor(enemies: number, seed: number = 1) {
    this.#horde = enemies;
    this.#random = new Random(seed);
    const map = ruinsFor(enemies, this.#random);
    const grid = Grid.fromArray(map.width, map.height, map.tiles);
    this.ground = new Ground(grid, map);
    this.stone = Math.floor(STONE * map.tiles.length);
    this.#finder = new Pathfinder(grid, { costs: BATTLE_COSTS, moves: 8 });
    this.swarm = new Swarm(this.#finder);
    const { radius, speed, team } = HERO;
    this.hero = this.swarm.add({ x: map.width / 2, y: map.height / 2 }, { radius, speed, team });
    while (this.enemies.size < enemies) this.#spawn();
  }

  /** `way` is where the hero runs: at full speed if it is 1 long, or longer. */
  advance(seconds: number, way: Point, isMortal: boolean = true): void {
    this.hero.steer({ x: way.x * HERO.speed, y: way.y * HERO.speed });
    this.engineTime.time(() => this.swarm.tick(seconds));
    this.seconds += seconds;
    for (const flash of this.flashes) flash.age += seconds / FLASH_SECONDS;
    this.flashes = this.flashes.filter(({ age }) => age < 1);
    this.#attack(seconds);
    this.#gather(seconds);
    if (isMortal) this.#suffer(seconds);
    const due = Math.min(this.#horde - this.enemies.size, this.#horde * REINFORCEMENT * seconds);
    for (let i = 0; i < due; i++) this.#spawn();
  }

  /** Raises or lowers walls, and returns the cells that changed. The swarm puts out those whom a wall rises on. */
  setWalls(cells: Iterable<Cell>, raised: boolean): Cell[] {
    return [...cells].filter((cell) => {
      const changes = (!raised || this.stone > 0) && this.ground.setWall(cell, raised);
      if (changes) this.stone += raised ? -1 : 1;
      return changes;
    });
  }

  dispose(): void {
    this.swarm.dispose();
    this.ground.grid.dispose();
  }

  /** Tries one spot. */
  #spawn(): void {
    const { width, height } = this.ground.grid;
    const point = { x: this.#random.next() * width, y: this.#random.next() * height };
    const monster = randomMonster(this.#random);
    if (distance(point, this.hero) < SAFE_DISTANCE || this.ground.isWall(cellOf(point))) return;
    try {
      const enemy = this.swarm.add(point, { radius: monster.radius, speed: monster.speed, team: HORDE_TEAM });
      enemy.chase(this.hero);
      this.enemies.set(enemy, { monster, health: monster.health * (1 + this.seconds / TOUGHENING_SECONDS) });
    } catch (error) {
      // Walls may have left no spot that is wide enough for this kind.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** The enemies with a rim within `range` of the hero's middle and no wall between, by the nearness of their middles. */
  #enemiesWithin(range: number): SwarmAgent[] {
    const { hero } = this;
    return this.swarm
      .near(hero, range + WIDEST, { enemyOf: hero.team })
      .filter(
        (enemy) => distance(enemy, hero) - enemy.radius <= range && this.#finder.canSee(cellOf(hero), cellOf(enemy)),
      );
  }

  /** The hero's weapons fire by themselves. */
  #attack(seconds: number): void {
    const from = { x: this.hero.x, y: this.hero.y };
    this.#untilBolt -= seconds;
    this.#untilRing -= seconds;
    if (this.#untilBolt <= 0) {
      this.#untilBolt += BOLT.reload;
      for (const enemy of this.#enemiesWithin(BOLT.range).slice(0, this.level)) {
        this.flashes.push({ from, end: { x: enemy.x, y: enemy.y }, radius: enemy.radius, age: 0 });
        this.#strike(enemy, BOLT.damage);
      }
    }
    if (this.#untilRing <= 0) {
      this.#untilRing += RING.reload;
      const radius = Math.min(RING.range + RING.rangePerLevel * (this.level - 1), RING.mostRange);
      this.flashes.push({ from, radius, age: 0 });
      for (const enemy of this.#enemiesWithin(radius)) this.#strike(enemy, RING.damage);
    }
  }

  #strike(enemy: SwarmAgent, damage: number): void {
    const life = this.enemies.get(enemy);
    if (life === undefined) return;
    life.health -= damage;
    if (life.health > 0) return;
    this.enemies.delete(enemy);
    this.swarm.remove(enemy);
    this.kills++;
    if (this.gems.push({ x: enemy.x, y: enemy.y }) > GEMS.most) this.gems.shift();
  }

  #gather(seconds: number): void {
    const hero = { x: this.hero.x, y: this.hero.y };
    const before = this.gems.length;
    this.gems = this.gems.flatMap((gem) => {
      const away = distance(gem, hero);
      if (away > GEMS.pull) return gem;
      return away > HERO.radius ? between(gem, hero, Math.min((GEMS.speed * seconds) / away, 1)) : [];
    });
    this.#gathered += before - this.gems.length;
    if (this.#gathered < GEMS_PER_LEVEL * this.level ** 2) return;
    this.level++;
    this.health = Math.min(this.health + HEALTH_PER_LEVEL, HERO.health);
  }

  /** An enemy whose chase has arrived is touching the hero. */
  #suffer(seconds: number): void {
    for (const enemy of this.#enemiesWithin(2 * HERO.radius)) {
      if (enemy.arrived) this.health -= (this.enemies.get(enemy)?.monster.bite ?? 0) * seconds;
    }
    this.health = Math.max(this.health, 0);
  }
}
