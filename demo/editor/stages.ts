// The steps from a map to a path. A caption is made with its picture, and says only what holds for this scene.
import type { Path } from 'sectorpath';
import { type Inspection, inspect, type QueryStage, stagesOf } from 'sectorpath/debug';
import type { Illustration, Layer } from './layer.js';
import type { Model } from './model.js';
import {
  clearanceLayer,
  isTooTight,
  obstaclesLayer,
  pathsLayer,
  portalsLayer,
  routesLayer,
  sectorsLayer,
  stitchedLayer,
} from './stage-layers.js';
import type { Tiling } from './tiling.js';
import { waveLayer } from './wave.js';

export interface Stage {
  readonly name: string;
  readonly animated?: boolean;
  /** Called again after a change to the scene. `path` is what `exact: false` gives. */
  illustrate(model: Model, path: Path | null): Illustration;
}

/** How the path of `exact: false` came about, by the last stage that its query used. */
const ORIGINS: Readonly<Partial<Record<QueryStage, string>>> = {
  beeline: 'is a beeline: the way was clear, so it took no search',
  stitching: 'is the portal route, stitched together and pulled taut, so it need not touch a portal',
  'exact-search': 'comes from the exact search too, since the map or the trip is small, or danger lies on the route',
};

function inspected(
  illustrate: (inspection: Inspection, tiling: Tiling, model: Model, path: Path | null) => Illustration,
): Stage['illustrate'] {
  return (model, path) => {
    const { finder, scene, picture } = model;
    return illustrate(inspect(finder, { from: scene.start, to: scene.goal }), picture.tiling, model, path);
  };
}

/** The faint clearance and sectors that the later stages stand on. */
function backdrop(inspection: Inspection, tiling: Tiling): Layer[] {
  return [clearanceLayer(inspection, tiling, 0.16), sectorsLayer(inspection, tiling, 0.3)];
}

function clearanceCaption(inspection: Inspection, { scene }: Model): string {
  if (scene.agent.layout)
    return 'On hexes an agent is one cell, so it fits wherever the tile is passable, and no cell is red.';
  const idea = 'Obstacles grow up and to the left by the size of the agent, which can then be searched as a point.';
  return inspection.obstacles.some((_, index) => isTooTight(inspection, index))
    ? `${idea} Its top left cell cannot stand on the red.`
    : `${idea} Raise the agent size to see narrow gaps close in red.`;
}

function routeCaption({ route }: Inspection, path: Path | null): string {
  if (route === null) return 'No chain of portals joins the start to the goal, so there is nothing to draw.';
  const idea = 'The cheapest chain of stored routes, with a dot at each portal. It counts neither turns nor danger.';
  const used = stagesOf(path);
  if (!used.includes('route')) return `${idea} The dotted path did not use it, and came sooner without.`;
  if (used.at(-1) === 'stitching') return `${idea} The dotted path was stitched from it.`;
  return `${idea} The dotted path was searched for instead: the trip is short, or danger lies on the route.`;
}

function pathCaption(path: Path | null): string {
  const last = stagesOf(path).at(-1);
  if (last === undefined) return 'There is no path to draw.';
  return `The green line is the cheapest path, which findPath gives. The dotted one, for exact: false, ${ORIGINS[last]}.`;
}

export const PATH_STAGE: Stage = {
  name: 'Path',
  illustrate: (model, path) => ({ layers: [pathsLayer(model)], caption: pathCaption(path) }),
};

export const STAGES: readonly Stage[] = [
  {
    name: 'Obstacles',
    illustrate: inspected((inspection, tiling) => ({
      layers: [obstaclesLayer(inspection, tiling)],
      caption:
        'The grid holds your own tile numbers. Each kind of agent reads them through its costs, and the pale tiles block this one.',
    })),
  },
  {
    name: 'Clearance',
    illustrate: inspected((inspection, tiling, model) => ({
      layers: [clearanceLayer(inspection, tiling, 0.55)],
      caption: clearanceCaption(inspection, model),
    })),
  },
  {
    name: 'Sectors',
    illustrate: inspected((inspection, tiling) => ({
      layers: [clearanceLayer(inspection, tiling, 0.16), sectorsLayer(inspection, tiling, 0.9)],
      caption:
        'The map is cut into sectors of 8 × 8 cells, each packed into one 64-bit word. An edit repairs only the sectors that it touches.',
    })),
  },
  {
    name: 'Portals',
    illustrate: inspected((inspection, tiling) => ({
      layers: [...backdrop(inspection, tiling), portalsLayer(inspection, tiling)],
      caption:
        'Each run of like crossings on a sector’s border becomes one portal, in yellow, so a long search handles a few portals in place of 64 cells.',
    })),
  },
  {
    name: 'Routes',
    illustrate: inspected((inspection, tiling) => ({
      layers: [...backdrop(inspection, tiling), routesLayer(inspection, tiling), portalsLayer(inspection, tiling)],
      caption:
        'Each sector stores the cost of the best route between every two of its portals. A straight line stands for each, though the route itself goes round walls.',
    })),
  },
  {
    name: 'Portal route',
    illustrate: inspected((inspection, tiling, model, path) => ({
      layers: [...backdrop(inspection, tiling), stitchedLayer(inspection, model)],
      caption: routeCaption(inspection, path),
    })),
  },
  PATH_STAGE,
  {
    name: 'Wave',
    animated: true,
    illustrate: (model) => ({
      layers: [waveLayer(model)],
      caption:
        'When many units share a goal, one wave spreads from it, slowly over dear ground. If it reaches the start, white dots show the way downhill. That is not findPath’s path: it is the cheapest with turns not counted.',
    }),
  },
];
