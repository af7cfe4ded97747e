// The rules of the tank game. It knows nothing of the page.
import { type Cell, type FindPathOptions, Grid, type Path, Pathfinder } from 'sectorpath';
import { ARENA_SPAWNS, arenaMap, BRICK, TANK } from '../../scenes/arena.js';
import { GROUND } from '../../scenes/tile-map.js';
import { clampToMap, contains, distance, type Point, sameCell, square } from '../shared/cells.js';
import type { Action } from '../shared/held.js';
import { type Heading, headingToward, STEPS, Tank } from './tank.js';

/** What the player holds down. */
export interface Input {
  readonly drive: Heading | undefined;
  readonly fire: boolean;
}

export interface Shell {
  x: number;
  y: number;
  readonly heading: Heading;
  readonly friendly: boolean;
}

export interface Blast extends Point {
  /** In cells. */
  readonly radius: number;
  /** From 0 to 1. */
  age: number;
}

/** The game advances by this many seconds at a time: few enough that a shell skips no cell. */
const TICK = 1 / 120;
const SHELL_SPEED = 42;
const PLAYER = { speed: 11, reload: 0.3, lives: 3, home: ARENA_SPAWNS[3] };
const BOT = { speed: 6, reload: 1.4, sight: 22, homes: ARENA_SPAWNS.slice(0, 3) };
const SHIELD_SECONDS = 2.5;
const RESPAWN_SECONDS = 2.5;
const BLAST_SECONDS = 0.35;
/** Taps that may wait for the tank. With more, it would drive on long after the last. */
const MOST_TAPS = 2;
/** What the player's tank will pay, in steps and turns, to go round bots. */
const LONGEST_DETOUR = 20;

function overlap(a: Cell, b: Cell): boolean {
  return Math.abs(a.x - b.x) < TANK.size && Math.abs(a.y - b.y) < TANK.size;
}

export class Game {
  readonly grid: Grid;
  readonly player = new Tank(PLAYER.home, 'up', PLAYER.speed);
  bots: Tank[] = BOT.homes.map((home) => new Tank(home, 'down', BOT.speed));
  shells: Shell[] = [];
  blasts: Blast[] = [];
  score = 0;
  lives = PLAYER.lives;
  /** Seconds for which the player cannot be hit. */
  shield = SHIELD_SECONDS;
  bricksDown = 0;
  routesPlanned = 0;
  readonly #finder: Pathfinder;
  /** Directions that were tapped while the player's tank was in mid-move. */
  #taps: Heading[] = [];
  #fireTapped = false;
  /** The cell that the player's tank is finding its way to. */
  #destination: Cell | undefined;
  #unspent = 0;
  #respawn = RESPAWN_SECONDS;

  constructor() {
    const { width, height, tiles } = arenaMap();
    this.grid = Grid.fromArray(width, height, tiles);
    this.#finder = new Pathfinder(this.grid, TANK);
    for (const bot of this.bots) this.#planHunt(bot);
  }

  /** Sends the player's tank to stand on `cell`, or as near to it as it can get. */
  driveTo(cell: Cell): void {
    this.#destination = clampToMap(this.grid, cell);
  }

  /** A press counts once, however short it is, and even if it ends before the tank can obey. */
  tap(action: Action): void {
    if (action === 'fire') this.#fireTapped = true;
    else this.#taps = [...this.#taps, action].slice(-MOST_TAPS);
  }

  advance(seconds: number, input: Input): void {
    for (this.#unspent += seconds; this.#unspent >= TICK && this.lives > 0; this.#unspent -= TICK) {
      for (const tank of [this.player, ...this.bots]) tank.advance(TICK);
      this.#obey(input);
      for (const bot of this.bots) if (bot.idle) this.#hunt(bot);
      this.shells = this.shells.filter((shell) => this.#fly(shell));
      for (const blast of this.blasts) blast.age += TICK / BLAST_SECONDS;
      this.blasts = this.blasts.filter(({ age }) => age < 1);
      this.shield -= TICK;
      this.#reinforce();
    }
  }

  #obey({ drive, fire }: Input): void {
    const { player } = this;
    if (fire || this.#fireTapped) this.#fire(player);
    this.#fireTapped = false;
    if (!player.idle) return;
    const heading = this.#taps.shift() ?? drive;
    if (heading) {
      this.#destination = undefined;
      player.route = [];
      this.#drive(player, heading);
    } else if (this.#destination) {
      this.#approach(this.#destination);
    }
  }

  /**
   * The player's tank plans afresh before each move, as a bot does, and so goes round bots that get in its way.
   * Where they leave it no room, it shoots its way through: they would only head it off again on a long way round.
   */
  #approach(cell: Cell): void {
    const { player } = this;
    // Best is to stand with its middle on the cell. Beside a wall, any part of it will do.
    const centred = clampToMap(this.grid, { x: cell.x - 1, y: cell.y - 1 }, TANK.size);
    const [goal, options] = this.#finder.isReachable(player.cell, centred) ? [centred, {}] : [cell, { range: 0 }];
    const direct = this.#finder.findPath(player.cell, goal, { ...options, heading: player.heading, nearest: true });
    const round = this.#pathRoundBots(player, direct.at(-1), { maxCost: direct.cost + LONGEST_DETOUR });
    this.#setRoute(player, round ?? direct);
    if (player.route.length === 0) {
      this.#destination = undefined;
    } else if (!this.#followRoute(player)) {
      this.#fire(player);
      player.wait();
    }
  }

  /** A bot plans afresh before each move, so it sees every fallen brick and every move of the player. */
  #hunt(bot: Tank): void {
    const aim = headingToward(bot.cell, this.player.cell);
    if (!this.#hasClearShot(bot, aim)) {
      this.#planHunt(bot);
      if (this.#followRoute(bot)) return;
    }
    // In sight of the player, or as near as the walls allow: shoot, through bricks if need be.
    bot.route = [];
    if (bot.heading === aim) {
      this.#fire(bot);
      bot.wait();
    } else {
      bot.turnTo(aim);
    }
  }

  #hasClearShot(bot: Tank, aim: Heading): boolean {
    for (let { x, y } = bot.cell, steps = 0; steps < BOT.sight; steps++) {
      x += STEPS[aim].x;
      y += STEPS[aim].y;
      if (this.grid.get(x + 1, y + 1) !== GROUND) return false;
      if (Math.abs(x - this.player.cell.x) <= 1 && Math.abs(y - this.player.cell.y) <= 1) return true;
    }
    return false;
  }

  #pathRoundBots(tank: Tank, goal: Cell, options: FindPathOptions): Path | null {
    const avoid = this.bots.filter((bot) => bot !== tank).flatMap((bot) => [...square(bot.cell, TANK.size)]);
    return this.#finder.findPath(tank.cell, goal, { ...options, heading: tank.heading, avoid });
  }

  #planHunt(bot: Tank): void {
    this.#setRoute(bot, this.#pathRoundBots(bot, this.player.cell, { nearest: true }));
  }

  #setRoute(tank: Tank, path: Path | null): void {
    tank.route = [...(path ?? [])].slice(1);
    this.routesPlanned++;
  }

  #followRoute(tank: Tank): boolean {
    if (tank.route.length === 0) return false;
    const moved = this.#drive(tank, headingToward(tank.cell, tank.route[0]));
    if (sameCell(tank.cell, tank.route[0])) tank.route.shift();
    return moved;
  }

  /** Turns to `heading` or, facing it already, steps. Returns false if the way is blocked. */
  #drive(tank: Tank, heading: Heading): boolean {
    if (tank.heading !== heading) tank.turnTo(heading);
    else if (this.#isFree(tank.ahead, tank)) tank.step();
    else return false;
    return true;
  }

  #isFree(position: Cell, mover?: Tank): boolean {
    const taken = [this.player, ...this.bots].some((tank) => tank !== mover && overlap(tank.cell, position));
    return !taken && this.#finder.isOpen(position);
  }

  #fire(tank: Tank): void {
    if (tank.reload > 0) return;
    const friendly = tank === this.player;
    tank.reload = (friendly ? PLAYER : BOT).reload;
    this.shells.push({ ...tank.middle, heading: tank.heading, friendly });
  }

  /** Moves a shell, and returns whether it flies on. */
  #fly(shell: Shell): boolean {
    const step = STEPS[shell.heading];
    shell.x += step.x * SHELL_SPEED * TICK;
    shell.y += step.y * SHELL_SPEED * TICK;
    // The player's shells are as wide as its tank, so they hit whatever blocks it.
    const reach = TANK.size / 2 + Number(shell.friendly);
    const victim = (shell.friendly ? this.bots : [this.player]).find(
      ({ middle }) => Math.max(Math.abs(middle.x - shell.x), Math.abs(middle.y - shell.y)) < reach,
    );
    if (victim) {
      this.#hit(victim);
      return false;
    }
    // A shell clears a swathe as wide as a tank.
    const cell = { x: Math.floor(shell.x), y: Math.floor(shell.y) };
    const bricks = [-1, 0, 1]
      .map((side) => ({ x: cell.x + side * step.y, y: cell.y + side * step.x }))
      .filter((beside) => contains(this.grid, beside) && this.grid.get(beside.x, beside.y) === BRICK);
    if (bricks.length === 0 && this.grid.get(cell.x, cell.y) === GROUND) return true;
    for (const { x, y } of bricks) this.grid.set(x, y, GROUND);
    this.bricksDown += bricks.length;
    this.blasts.push({ x: shell.x, y: shell.y, radius: 1.6, age: 0 });
    return false;
  }

  #hit(tank: Tank): void {
    if (tank === this.player && this.shield > 0) return;
    this.blasts.push({ ...tank.middle, radius: 4, age: 0 });
    if (tank === this.player) {
      this.lives--;
      this.shield = SHIELD_SECONDS;
    } else {
      this.bots = this.bots.filter((bot) => bot !== tank);
      this.score++;
    }
  }

  /** Replaces a destroyed bot after a while, far from the player and a little faster. */
  #reinforce(): void {
    if (this.bots.length === BOT.homes.length) return;
    this.#respawn -= TICK;
    if (this.#respawn > 0) return;
    const gap = (spawn: Cell): number => distance(spawn, this.player.cell);
    const [home] = ARENA_SPAWNS.filter((spawn) => this.#isFree(spawn)).sort((a, b) => gap(b) - gap(a));
    if (home === undefined) return;
    this.bots.push(new Tank(home, 'down', Math.min(BOT.speed + this.score / 3, PLAYER.speed)));
    this.#respawn = RESPAWN_SECONDS;
  }
}
