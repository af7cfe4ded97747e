// From a map file, the files that it refers to, and a choice of level and layer, to a scene.
import {
  type LayerList,
  type LoadedMap,
  listLayers,
  type MapOptions,
  type Resolve,
  readMap,
  type TiledTile,
} from 'sectorpath/maps';
import { GROUND, WALL } from '../../../scenes/tile-map.js';
import { messageOf } from '../../shared/dom.js';
import { type Agent, type Choice, type Scene, type Source, sceneOn } from '../scene.js';
import { type Meaning, TERRAINS } from '../terrain.js';
import { legendOf, tilesOf } from './legend.js';
import { baseName, type NamedFile, textOf } from './named-file.js';

/** The map refers to a file that has not been opened. */
export class MissingFile extends Error {
  readonly fileName: string;

  constructor(fileName: string) {
    super(`it needs ${fileName}. Open that too`);
    this.fileName = fileName;
  }
}

const WALL_LAYER = /wall|colli|solid|block|obstac/i;
/** A reader that will not guess at the walls lists the layers. */
const WALLS_IN_DOUBT = /The tile layers are/;
const HOW_TO_CHOOSE = 'say which tiles block: in the list, or by pressing them on the map';

/** A map as it was read. */
interface Reading {
  readonly loaded: LoadedMap;
  /** The one that was asked for, or the next best where that gave no map to walk on. */
  readonly choice: Choice;
  /** Of its numbers, where they are the file's own and mean nothing to the editor. */
  readonly names?: ReadonlyMap<number, string>;
  readonly remark?: string;
}

/** Runs a reader that may ask for other files. */
function withParts<T>(parts: readonly NamedFile[], read: (resolve: Resolve) => T): T {
  let missing: string | undefined;
  try {
    return read((path) => {
      const part = parts.find(({ name }) => name === baseName(path));
      if (part === undefined) missing = baseName(path);
      return part && textOf(part);
    });
  } catch (error) {
    throw missing === undefined ? error : new MissingFile(missing);
  }
}

function likeliestLayer({ layers }: LayerList): string | undefined {
  return layers.find((name) => WALL_LAYER.test(name));
}

/** Lists what there is to choose from. An LDtk file starts at its first level, and its likeliest layer. */
export function sourceOf(map: NamedFile, parts: readonly NamedFile[]): Source {
  const lists = withParts(parts, (resolve) => listLayers(map.bytes, { resolve }));
  const [level] = lists.levels;
  const choice = level === undefined ? {} : { level, layer: likeliestLayer(lists) ?? lists.layers[0] };
  return { ...lists, map, parts, choice, visited: [] };
}

function readWith({ map, parts }: Source, options: MapOptions): LoadedMap {
  return withParts(parts, (resolve) => readMap(map.bytes, { ...options, resolve }));
}

/** Each cell of a Tiled map gets the number of its topmost tile. */
function readByTile(source: Source, layer: string | undefined, remark: string): Reading {
  const names = new Map<number, string>();
  const tile = (tiles: TiledTile[]): number => {
    const top = tiles.at(-1);
    if (!top?.gid) return GROUND;
    if (!names.has(top.gid)) names.set(top.gid, `${top.type || top.tileset} ${top.id}`);
    return top.gid;
  };
  return { loaded: readWith(source, { layer, tile }), choice: { layer, walls: 'picked' }, names, remark };
}

function read(source: Source, choice: Choice): Reading {
  const { level, layer, walls, width } = choice;
  if (walls === 'picked') return readByTile(source, layer, `Now ${HOW_TO_CHOOSE}`);
  try {
    const loaded = readWith(source, { level, layer, width, shapes: walls && walls === 'shapes' });
    if (loaded.format === 'tiled' && !tilesOf(loaded.grid).includes(GROUND))
      return readByTile(source, layer, `Its tiles cover every cell, so ${HOW_TO_CHOOSE}`);
    const names = new Map(Object.entries(loaded.values ?? {}).map(([name, value]) => [value, name]));
    return { loaded, choice, names: loaded.format === 'ldtk' ? names : undefined };
  } catch (error) {
    if (layer !== undefined || walls || !WALLS_IN_DOUBT.test(messageOf(error))) throw error;
    const guess = likeliestLayer(source);
    if (guess) return { remark: 'That layer was taken for the walls by its name', ...read(source, { layer: guess }) };
    return readByTile(source, undefined, `Its walls are in doubt, so pick a layer or a rule, or ${HOW_TO_CHOOSE}`);
  }
}

function legendFor({ loaded, choice, names }: Reading, known: readonly Meaning[]): Meaning[] {
  const ours = names ? [GROUND] : TERRAINS.map(({ tile }) => tile);
  const tiles = [...new Set(tilesOf(loaded.grid)), ...(names?.keys() ?? [])].filter((tile) => !ours.includes(tile));
  return legendOf(tiles, names ?? new Map(), choice.walls === 'picked' ? GROUND : WALL, known);
}

/** Most formats say whether their cells are hexes or squares. The rest of the agent stays as it was. */
function agentOn({ format, layout }: LoadedMap, agent: Agent): Agent {
  if (layout) return { ...agent, moves: 6, layout };
  const isSquare = format === 'tiled' || format === 'ldtk' || format === 'moving-ai';
  return isSquare && agent.layout ? { ...agent, moves: 8, layout: undefined } : agent;
}

function sameChoice(a: Choice, b: Choice): boolean {
  return a.level === b.level && a.layer === b.layer && a.walls === b.walls;
}

/**
 * `before` lends its agent and, to another level of the same layer, its legend.
 * If it is of the same file it is kept, and a level and layer that was visited comes back as it was left.
 */
export function readSource(source: Source, before: Scene): { scene: Scene; remark?: string } {
  const left = before.source?.map === source.map ? before.source.choice : undefined;
  const others = source.visited.filter(({ choice }) => !left || !sameChoice(choice, left));
  const visited = left ? [...others, { choice: left, scene: { ...before, source: undefined } }] : others;
  const reading = read(source, source.choice);
  const { loaded, choice } = reading;
  const kept = visited.find((visit) => sameChoice(visit.choice, choice))?.scene;
  const known = left && sameChoice({ ...left, level: choice.level }, choice) ? before.legend : (kept?.legend ?? []);
  const legend = legendFor(reading, known);
  const chosen = { ...source, choice, visited };
  if (kept) {
    // Its thin walls were drawn for its own shape of cell.
    const agent = kept.agent.layout === before.agent.layout ? before.agent : kept.agent;
    return { scene: { ...kept, agent, legend, source: chosen }, remark: reading.remark };
  }
  const blocks = known.length === 0 && legend.some(({ terrain }) => terrain === WALL);
  return {
    scene: { ...sceneOn(loaded.grid, agentOn(loaded, before.agent), legend), source: chosen },
    remark: blocks ? 'Its values block, unless you say otherwise' : reading.remark,
  };
}
