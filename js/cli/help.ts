export const HELP = `Finds paths on grid maps.

Usage
  sectorpath path MAP --from X,Y --to X,Y   find the cheapest path, and draw it if the map is small
  sectorpath stages MAP --out DIR           write a picture of each stage of the search
  sectorpath scen FILE.scen...              check Moving AI scenarios against their published lengths

MAP is a Tiled, LDtk or Moving AI file, a matrix of numbers, a drawing in . and #, or a saved grid.
x grows right, y grows down, and 0,0 is the top left.
Tiled's CSV export writes empty cells as -1, which blocks: open them with --costs -1=1.

The map (path, stages)
  --layer NAME       Tiled: the layer of walls, as tiles or shapes; repeat it for more. LDtk: the IntGrid layer
  --shapes           Tiled: a tile with a collision shape is a wall, even among marked ones. --no-shapes: never
  --level NAME       LDtk: the level
  --legend S=2,W=3   drawings and Moving AI maps: tile numbers for characters
  --width N          a flat list of numbers: the cells in a row

The agent (path, stages)
  --costs 0=1,2=4    the cost of each tile; tiles left out block (default 0=1)
  --size N or WxH    the footprint, in cells; a position is its top left (default 1)
  --moves 4, 6 or 8  8 allows diagonal steps, and 6 is for hexes (default 4)
  --layout NAME      hexes: odd-r, even-r, odd-q or even-q. A hexagonal Tiled map needs no flag
  --corners RULE     avoid, cut or squeeze: how diagonals pass walls (default avoid)
  --diagonal-cost N  the length of a diagonal step, from 1 to 2 (default √2)
  --turn-cost N      added for each 90° of turning (default 0)
  --edge-costs 1=5   what each kind of edge or link in a saved grid adds; kinds left out block
  --ties RULE        turns or line: of equally cheap paths, few bends or near the straight line

The query (path, stages)
  --from X,Y         the start
  --to X,Y           the goal; repeat it to reach any one of several
  --no-exact         HPA*: sooner on long trips, and not always the cheapest path
  --exact            the cheapest path (default)
  --heading WAY      the way faced at the start: up, down, left, right, up-left, ...
  --max-cost N       give up on paths dearer than this
  --range N          stop this many cells from the goal
  --sight            with --range: stop only where the goal can be seen
  --nearest          if the goal is cut off, go as near to it as possible
  --avoid X,Y        treat this cell as a wall; repeat it for more
  --extra-cost X,Y=N add N to the cost of this cell; repeat it for more

Output
  --json             path, scen: print the result as JSON
  --svg FILE         path: draw the map and the path
  --out DIR          stages: the folder for the pictures
  --map FILE         scen: the map, if it is not beside the scenario
  --help, --version

Exit status: 0 for success, 1 for no route or a failed check, 2 for bad input.`;
