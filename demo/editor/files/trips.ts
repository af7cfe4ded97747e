// Moving AI scenario files, whose rows are trips on a map that they name.
import { readScenario, type Scenario } from 'sectorpath/maps';
import { contains } from '../../shared/cells.js';
import { messageOf } from '../../shared/dom.js';
import { ENDS, isWall, type Scene } from '../scene.js';
import { baseName, type NamedFile, textOf } from './named-file.js';

export function isScenario({ name }: NamedFile): boolean {
  return /\.scen$/i.test(name);
}

/** Throws if the file is damaged, or has no trip. */
export function tripsOf(file: NamedFile): Scenario[] {
  const trips = readScenario(textOf(file));
  if (trips.length === 0) throw new Error('it has no trips');
  return trips;
}

/** The ends of a file's longest trip on the map of `scene`. Throws if the file is for another. */
function longestTrip(file: NamedFile, scene: Scene): Pick<Scene, 'start' | 'goal'> {
  const all = tripsOf(file);
  const name = scene.source?.map.name.toLowerCase();
  const trips = all.filter(({ map }) => baseName(map).toLowerCase() === name).sort((a, b) => b.optimal - a.optimal);
  if (trips.length === 0) throw new Error(`it is for ${baseName(all[0].map)}`);
  const ends = { start: trips[0].from, goal: trips[0].to };
  // The benchmark has maps of one name in several sizes.
  const fits = trips.every(({ from, to }) => contains(scene.grid, from) && contains(scene.grid, to));
  if (!fits || ENDS.some((end) => isWall(scene, ends[end])))
    throw new Error(`its trips do not fit this map, so it is for another ${baseName(trips[0].map)}`);
  return ends;
}

/** The scene with the trip of the first of `scenarios` that is for its map. If none is, the news says why of each. */
export function withTrip(scene: Scene, scenarios: readonly NamedFile[]): { scene?: Scene; news: string[] } {
  const news: string[] = [];
  for (const file of scenarios) {
    try {
      const ends = longestTrip(file, scene);
      return { scene: { ...scene, ...ends }, news: [`The ends are those of the longest trip in ${file.name}`] };
    } catch (error) {
      news.push(`${file.name} was left out: ${messageOf(error)}`);
    }
  }
  return { news };
}
