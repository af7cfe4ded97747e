// The pictures of docs/how-it-works.md: one small query, at each stage.
import { Grid, Pathfinder } from 'sectorpath';
import { renderSvg, STAGES } from 'sectorpath/debug';

const MAP = `
  ..........#.............................
  ..........#.............................
  ..........#..........#######............
  ..........#................#............
  ..........#................#............
  ...........................#............
  ..........#................#....########
  ..........#......#.........#............
  ..........#......#.........#............
  ...########......#.........#............
  .................#.........#............
  .................#.........#............
  .................#.........######.......
  .................#......................
  .................#......................
  .................#......................
`;

const AGENT = { size: 2, moves: 8 } as const;
/** On a small map `exact: false` takes no route, so the pictures of a query enlarge it this many times. */
const SCALE = 3;

function enlarge(grid: Grid): Grid {
  const large = new Grid(grid.width * SCALE, grid.height * SCALE);
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) large.fill(x * SCALE, y * SCALE, SCALE, SCALE, grid.get(x, y));
  }
  return large;
}

/** Each picture's name and its SVG text. */
export function stagePictures(): [string, string][] {
  const finder = new Pathfinder(Grid.fromText(MAP), AGENT);
  const large = new Pathfinder(enlarge(finder.grid), { ...AGENT, size: AGENT.size * SCALE });
  const goal = { x: 36, y: 2 };
  const path = large.findPath(
    { x: 6 * SCALE, y: 3 * SCALE },
    { x: goal.x * SCALE, y: goal.y * SCALE },
    { exact: false },
  );
  const stages = STAGES.map((stage): [string, string] => {
    const showsPath = stage === 'stitched' || stage === 'path';
    return [stage, showsPath ? renderSvg(large, { stage, path }) : renderSvg(finder, { stage })];
  });
  return [...stages, ['field', renderSvg(finder, { field: finder.field(goal) })]];
}
