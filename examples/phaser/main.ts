// Phaser draws a Tiled map, and sectorpath reads the same file. The hero walks to where you click, with a horde behind.
// To run it: `npm install` in the repository's root, which builds the library, then `npm install && npm start` here.
import * as Phaser from 'phaser';
import { Pathfinder, Swarm, type SwarmAgent } from 'sectorpath';
import { readTiled } from 'sectorpath/maps';

const TILE = 32;
const HERO_FRAME = 6;
const HORDE = 80;
/** In pixels, and pixels a second. The horde is on the hero's team, so it makes way. On another, it would hem the hero in. */
const HERO = { radius: 13, speed: 260 };
const FOLLOWER = { radius: 6, speed: 110 };
/** A frame that took longer, as after the tab was hidden, counts as this many seconds. */
const LONGEST_FRAME = 0.1;

function say(text: string): void {
  const status = document.querySelector('#status');
  if (status !== null && status.textContent !== text) status.replaceChildren(text);
}

class Village extends Phaser.Scene {
  readonly #sprites = new Map<SwarmAgent, Phaser.GameObjects.Sprite | Phaser.GameObjects.Arc>();
  #swarm!: Swarm;
  #hero!: SwarmAgent;

  preload(): void {
    this.load.tilemapTiledJSON('village', 'village.tmj');
    this.load.text('village', 'village.tmj');
    this.load.spritesheet('tiles', 'tiles.png', { frameWidth: TILE, frameHeight: TILE });
  }

  create(): void {
    const map = this.make.tilemap({ key: 'village' });
    map.addTilesetImage('tiles');
    for (const { name } of map.layers) map.createLayer(name, 'tiles');

    // Water, walls and trees have the property `collides` in Tiled, so they are the grid's walls.
    const { grid } = readTiled(this.cache.text.get('village'));
    this.#swarm = new Swarm(new Pathfinder(grid), { cellSize: TILE });
    this.#hero = this.#swarm.add({ x: 2.5 * TILE, y: 2.5 * TILE }, HERO);
    this.#sprites.set(this.#hero, this.add.sprite(0, 0, 'tiles', HERO_FRAME));
    for (let i = 0; i < HORDE; i++) {
      // A spot that is taken gives way to the nearest free one.
      const follower = this.#swarm.add({ x: 4 * TILE, y: 11 * TILE }, FOLLOWER);
      follower.chase(this.#hero);
      this.#sprites.set(follower, this.add.circle(0, 0, follower.radius, 0xd9534f).setStrokeStyle(1, 0x401010));
    }

    this.input.on('pointerdown', ({ worldX, worldY }: Phaser.Input.Pointer) => {
      const x = Phaser.Math.Clamp(worldX, 0, map.widthInPixels);
      const y = Phaser.Math.Clamp(worldY, 0, map.heightInPixels);
      // With `nearest`, a click on the water walks to its bank.
      this.#hero.moveTo({ x, y }, { nearest: true });
    });
  }

  override update(_time: number, milliseconds: number): void {
    this.#swarm.tick(Math.min(milliseconds / 1000, LONGEST_FRAME));
    for (const [agent, sprite] of this.#sprites) sprite.setPosition(agent.x, agent.y);

    const { x, y, state } = this.#hero;
    const near = this.#swarm.near(this.#hero, 4 * TILE).length - 1;
    if (state === 'idle') say('Click anywhere to walk there');
    else if (state === 'moving') say('Walking');
    else say(`Standing at ${Math.floor(x / TILE)}, ${Math.floor(y / TILE)}, with ${near} of the horde near`);
  }
}

new Phaser.Game({ type: Phaser.CANVAS, width: 24 * TILE, height: 14 * TILE, scene: Village, audio: { noAudio: true } });
