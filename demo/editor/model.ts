// The scene under edit, and every way to change it. Each change joins the history's open step.
import type { Cell, Grid, Pathfinder } from 'sectorpath';
import { diagonalsNear, type Masonry, type Pair, shrinkCorner, spreadCorner } from './corners.js';
import { History } from './history.js';
import { Picture } from './picture.js';
import { type Agent, type End, finderFor, isWall, type Scene } from './scene.js';
import type { Meaning } from './terrain.js';

export class Model implements Masonry {
  readonly history = new History();
  scene: Scene;
  finder: Pathfinder;
  picture: Picture;
  /** The share of the pathfinder's tables that is built. Below 1, a query would freeze the page to finish them. */
  progress = 0;
  /** Counts the changes, so that what was computed from the scene knows when it is stale. */
  revision = 0;
  #preparation = new AbortController();
  /** How many changes by brush each grid holds. */
  readonly #paint = new WeakMap<Grid, number>();

  constructor(scene: Scene) {
    this.scene = scene;
    this.finder = finderFor(scene);
    this.picture = new Picture(scene);
    this.#prepare();
  }

  /** Whether a brush has changed the map since it was opened. */
  get isPainted(): boolean {
    return Boolean(this.#paint.get(this.scene.grid));
  }

  isWall(cell: Cell): boolean {
    return isWall(this.scene, cell);
  }

  getEdge(a: Cell, b: Cell): number | null {
    return this.scene.grid.getEdge(a, b);
  }

  /** Swaps in another scene, as a step of its own. */
  open(scene: Scene): void {
    this.history.commit();
    this.#change(this.scene, scene, (shown) => this.#show(shown));
    this.history.commit();
  }

  /** Takes a number of the file for another terrain, as a step of its own. */
  setMeaning(meaning: Meaning): void {
    const legend = this.scene.legend.map((other) => (other.tile === meaning.tile ? meaning : other));
    this.open({ ...this.scene, legend });
  }

  setEnd(end: End, cell: Cell): void {
    this.#update({ [end]: cell });
  }

  /** If the cells change their shape, thin walls and doors are fitted to it. */
  setAgent(agent: Agent): void {
    const { grid, agent: before } = this.scene;
    const diagonals = (): Pair[] => diagonalsNear(this.picture.edges, this.picture.tiling, grid);
    const isReshaped = agent.layout !== before.layout;
    if (isReshaped && before.layout) for (const pair of diagonals()) shrinkCorner(this, pair);
    this.#update({ agent });
    if (isReshaped && agent.layout) for (const pair of diagonals()) spreadCorner(this, pair);
  }

  setTile(cell: Cell, tile: number): void {
    const { grid } = this.scene;
    this.#changeMap(grid.get(cell.x, cell.y), tile, (value) => {
      grid.set(cell.x, cell.y, value);
      this.picture.updateTile(cell);
    });
  }

  setEdge(a: Cell, b: Cell, kind: number | null): void {
    const { grid } = this.scene;
    this.#changeMap(grid.getEdge(a, b), kind, (value) => {
      grid.setEdge(a, b, value);
      this.picture.updateEdge(a, b);
    });
  }

  setDanger(cell: Cell, dangerous: boolean): void {
    const { grid, danger } = this.scene;
    const index = cell.y * grid.width + cell.x;
    this.#changeMap(danger.has(index), dangerous, (value) => {
      danger[value ? 'add' : 'delete'](index);
      this.picture.updateDanger(cell);
    });
  }

  #update(parts: Partial<Scene>): void {
    this.#change(this.scene, { ...this.scene, ...parts }, (shown) => this.#show(shown));
  }

  #changeMap<T>(before: T, after: T, write: (value: T) => void): void {
    const { grid } = this.scene;
    this.#change(before, after, (value) => {
      write(value);
      this.#paint.set(grid, (this.#paint.get(grid) ?? 0) + (value === after ? 1 : -1));
    });
  }

  #change<T>(before: T, after: T, write: (value: T) => void): void {
    if (before === after) return;
    const revise = (value: T): void => {
      write(value);
      this.revision++;
    };
    this.history.apply({ undo: () => revise(before), redo: () => revise(after) });
  }

  #show(scene: Scene): void {
    const before = this.scene;
    const sameMap = scene.grid === before.grid && scene.legend === before.legend;
    if (!sameMap || scene.agent.layout !== before.agent.layout) this.picture = new Picture(scene);
    this.scene = scene;
    if (sameMap && scene.agent === before.agent) return;
    this.#preparation.abort();
    this.finder.dispose();
    this.finder = finderFor(scene);
    this.#prepare();
  }

  #prepare(): void {
    this.#preparation = new AbortController();
    const { signal } = this.#preparation;
    const onProgress = (fraction: number): void => {
      this.progress = fraction;
    };
    this.finder.prepare({ signal, onProgress }).catch((error) => signal.aborted || reportError(error));
  }
}
