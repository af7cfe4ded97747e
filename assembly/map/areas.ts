// Areas: the sets of positions that moves join, whichever way they lead. The portal graph cannot say, as it knows only
// what can be reached. So areas have a tree of their own, which is made when they are first asked for.
//
// A zone is a sector, or 4×4 smaller zones. It runs a union-find over its nodes: a sector's cells, or the pieces of its
// parts. A set that a seam leaves the zone by is a piece, and a node of the next zone up. Any other is a whole area.
// After an edit, only the zones above it are joined up again, which takes time in proportion to the map's side.
import { Compass, Direction, DOWN, LEFT, Point, Points, RIGHT, UP } from '../base/geometry';
import { create, exists, free, List, Records, Span } from '../base/memory';
import { Corners, NO_POINT, SECTOR_SHIFT, SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { firstLink, hasLinkInSector, LinkEnd } from './links';
import { Board, Boards, FULL_BOARD, RIM, SECTOR_CELLS } from './sector';

const PARTS_SHIFT: i32 = 2;
const PARTS: i32 = 1 << (2 * PARTS_SHIFT);
/** Enough for the longest side. */
const MOST_LEVELS: i32 = 7;

/** A move between a node or a piece of a zone, and a position beyond. */
@unmanaged
class Seam {
  own: i32;
  there: Point;
}

@unmanaged
class Zone {
  /** By node: the number of its set, complemented for a whole area. Pieces come first. The next two share its block. */
  labels: Span<i32>;
  /** By set: how many positions it has. */
  sizes: Span<i32>;
  seams: Records<Seam>;
  seamCount: i32;
  pieceCount: i32;
  /** The node that its first piece is, one level up. */
  firstNode: i32;
  /** For a sector: whether all its cells are one node, which saves most their 64 labels. */
  whole: bool;
  current: bool;
}

@unmanaged
class Node {
  parent: i32;
  /** In positions. */
  size: i32;
}

@unmanaged
export class Areas {
  clearance: Clearance;
  zones: Records<Zone>;
  /** By level: where its zones begin. One more entry ends the last. */
  starts: Span<i32>;
  top: i32;
  /** The zone in hand. */
  nodes: List<Node>;
  seams: List<Seam>;

  zoneAt(level: i32, point: Point): Zone {
    const shift = shiftOf(level);
    const columns = ((this.clearance.width - 1) >> shift) + 1;
    return this.zones[this.starts[level] + (Points.y(point) >> shift) * columns + (Points.x(point) >> shift)];
  }

  /** The node of an open position in its zone at `level`. Below that, it must lie in pieces. */
  nodeAt(level: i32, point: Point): i32 {
    let zone = this.zoneAt(0, point);
    let node = zone.whole ? 0 : Boards.bitOf(point);
    for (let below = 0; below < level; zone = this.zoneAt(++below, point)) node = zone.firstNode + zone.labels[node];
    return node;
  }

  addNode(size: i32): void {
    const node = this.nodes.push();
    node.parent = this.nodes.length - 1;
    node.size = size;
  }

  /** Makes a node for each cell of a sector. */
  addCells(open: Board): void {
    this.nodes.reserve(SECTOR_CELLS);
    this.nodes.length = SECTOR_CELLS;
    const nodes = this.nodes.items;
    for (let cell = 0; cell < SECTOR_CELLS; cell++) {
      nodes[cell].parent = cell;
      nodes[cell].size = <i32>(open >> cell) & 1;
    }
  }

  addSeam(own: i32, there: Point): void {
    const seam = this.seams.push();
    seam.own = own;
    seam.there = there;
  }

  rootOf(node: i32): i32 {
    const nodes = this.nodes;
    for (; nodes[node].parent != node; node = nodes[node].parent) nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
  }

  /** The first node of a set is its root. */
  unite(a: i32, b: i32): void {
    a = this.rootOf(a);
    b = this.rootOf(b);
    this.nodes[max(a, b)].parent = min(a, b);
  }
}

/** A zone's side, as a power of two. */
function shiftOf(level: i32): i32 {
  return SECTOR_SHIFT + PARTS_SHIFT * level;
}

/** Whether a step leads, one way or the other, between two open positions. */
function isJoined(clearance: Clearance, index: i32, direction: Direction): bool {
  const other = index + clearance.offsets[direction];
  return clearance.connects(index, direction) || clearance.connects(other, Compass.opposite(direction));
}

/** Whether other steps join the same two positions, so that one out of a sector needs no seam. Both ends agree on it. */
function isImplied(clearance: Clearance, point: Point, direction: Direction): bool {
  const index = clearance.indexOf(point);
  if (direction & 1) {
    for (let swerve = -1; swerve <= 1; swerve += 2) {
      const first = (direction + swerve) & 7;
      const side = index + clearance.offsets[first];
      if (isJoined(clearance, index, first) && isJoined(clearance, side, (direction - swerve) & 7)) return true;
    }
    return false;
  }
  const back = direction & 2 ? LEFT : UP;
  return (
    Boards.origin(point + Compass.delta(back)) == Boards.origin(point) &&
    isJoined(clearance, index, back) &&
    isJoined(clearance, index + clearance.offsets[back], direction) &&
    isJoined(clearance, index + clearance.offsets[direction], back)
  );
}

/** A link's far end may close without this sector hearing of it, so its seam is kept regardless. */
function joinLinks(areas: Areas, links: List<LinkEnd>, origin: Point): void {
  const clearance = areas.clearance;
  const sector = clearance.sectorIndexOf(origin);
  for (let i = firstLink(links, sector * SECTOR_CELLS); hasLinkInSector(links, i, sector); i++) {
    const link = links[i];
    if (!clearance.isOpen(link.here)) continue;
    if (Boards.origin(link.there) != origin) areas.addSeam(areas.nodeAt(0, link.here), link.there);
    else if (clearance.isOpen(link.there)) areas.unite(areas.nodeAt(0, link.here), areas.nodeAt(0, link.there));
  }
}

/** The cells of `board` that straight steps join to its first. */
function firstPiece(board: Board): Board {
  let piece = board & -board;
  for (let before: Board = 0; piece != before; piece |= Boards.neighbours(piece) & board) before = piece;
  return piece;
}

/** Makes the nodes of a sector whose board says all, each cell with the first of its piece for a parent. */
function floodCells(areas: Areas, zone: Zone, board: Board): void {
  zone.whole = firstPiece(board) == board;
  if (zone.whole) areas.addNode(<i32>popcnt(board));
  else areas.addCells(board);
  for (let rest = zone.whole ? 0 : board; rest != 0; ) {
    const piece = firstPiece(rest);
    rest ^= piece;
    for (let cells = piece; cells != 0; cells &= cells - 1) areas.nodes[<i32>ctz(cells)].parent = <i32>ctz(piece);
  }
}

/** Where boards say all, each run of open pairs along a side has one seam, at its first: the others are implied. */
function joinSides(areas: Areas, zone: Zone, origin: Point, board: Board): void {
  const clearance = areas.clearance;
  for (let side = 0; side < 8; side += 2) {
    const beyond = origin + Compass.delta(side) * SECTOR_SIDE;
    if (!clearance.inSectors(beyond)) continue;
    const pairs = Boards.side(board, side) & Boards.side(clearance.sectorOf(beyond).board, Compass.opposite(side));
    const corner = side < LEFT ? origin + Compass.delta(side) * (SECTOR_SIDE - 1) : origin;
    for (let firsts = pairs & ~(pairs << 1); firsts != 0; firsts &= firsts - 1) {
      const point = corner + Compass.delta(side & 2 ? RIGHT : DOWN) * ctz(firsts);
      areas.addSeam(zone.whole ? 0 : Boards.bitOf(point), point + Compass.delta(side));
    }
  }
}

/** Follows each step out of `cells`: to a seam, or within the sector unless that is `flooded`. */
function joinSteps(areas: Areas, zone: Zone, origin: Point, cells: Board, flooded: bool): void {
  const clearance = areas.clearance;
  for (let rest = cells; rest != 0; rest &= rest - 1) {
    const point = Boards.pointOf(origin, <i32>ctz(rest));
    const index = clearance.indexOf(point);
    const node = zone.whole ? 0 : Boards.bitOf(point);
    for (let direction = 0; direction < 8; direction += clearance.directionStep) {
      const there = point + Compass.delta(direction);
      if (Boards.origin(there) != origin) {
        if (isJoined(clearance, index, direction) && !isImplied(clearance, point, direction))
          areas.addSeam(node, there);
      } else if (!flooded && direction >= LEFT && isJoined(clearance, index, direction)) {
        areas.unite(node, Boards.bitOf(there));
      }
    }
  }
}

function joinCells(areas: Areas, zone: Zone, origin: Point): void {
  const clearance = areas.clearance;
  const sector = clearance.sectorOf(origin);
  const squeezes = clearance.hexagonal || (clearance.diagonals && clearance.corners == Corners.Squeeze);
  // Away from rules, any two open neighbours are joined, and only a squeeze joins what straight steps do not.
  const byBoard = !sector.ruled && (!squeezes || sector.board == FULL_BOARD);
  zone.whole = false;
  if (byBoard) floodCells(areas, zone, sector.board);
  else areas.addCells(sector.board);
  if (byBoard && !squeezes) joinSides(areas, zone, origin, sector.board);
  else joinSteps(areas, zone, origin, byBoard ? RIM : sector.board, byBoard);
  if (!sector.linked) return;
  joinLinks(areas, clearance.departures, origin);
  joinLinks(areas, clearance.landings, origin);
}

/** The origin of one of the 16 parts of a zone, or `NO_POINT` if it lies off the map. */
function partOf(areas: Areas, level: i32, origin: Point, part: i32): Point {
  const x = Points.x(origin) + ((part & 3) << shiftOf(level - 1));
  const y = Points.y(origin) + ((part >> PARTS_SHIFT) << shiftOf(level - 1));
  return x < areas.clearance.width && y < areas.clearance.height ? Points.at(x, y) : NO_POINT;
}

/** Whether `point` lies in a part that comes before the one at `corner`, whose side is 2 to the power of `shift`. */
function isEarlier(point: Point, corner: Point, shift: i32): bool {
  return Points.at((Points.x(point) >> shift) << shift, (Points.y(point) >> shift) << shift) < corner;
}

function joinParts(areas: Areas, level: i32, origin: Point): void {
  const shift = shiftOf(level);
  for (let part = 0; part < PARTS; part++) {
    const corner = partOf(areas, level, origin, part);
    if (corner == NO_POINT) continue;
    const zone = areas.zoneAt(level - 1, corner);
    zone.firstNode = areas.nodes.length;
    for (let piece = 0; piece < zone.pieceCount; piece++) areas.addNode(zone.sizes[piece]);
    for (let i = 0; i < zone.seamCount; i++) {
      const own = zone.firstNode + zone.seams[i].own;
      const there = zone.seams[i].there;
      if ((Points.x(there ^ origin) | Points.y(there ^ origin)) >> shift != 0) areas.addSeam(own, there);
      // A seam to a later part has a twin that leads back.
      else if (isEarlier(there, corner, shift - PARTS_SHIFT) && areas.clearance.isOpen(there))
        areas.unite(own, areas.nodeAt(level, there));
    }
  }
}

/** Adds the size of each node to its root's, and returns how many sets have any. */
function measureSets(nodes: List<Node>): i32 {
  let sets = 0;
  for (let node = nodes.length - 1; node >= 0; node--) {
    const own = nodes[node];
    if (own.parent != node) nodes[own.parent].size += own.size;
    else sets += i32(own.size > 0);
  }
  return sets;
}

/** Numbers the sets of the zone in hand, and stores its labels, sizes and seams. */
function conclude(areas: Areas, zone: Zone): void {
  const nodes = areas.nodes;
  const count = nodes.length;
  const sets = measureSets(nodes);
  const labels = Span.allocate<i32>(count + sets + 2 * areas.seams.length + 1);
  const sizes = labels.from(count);
  free(zone.labels);
  zone.labels = labels;
  zone.sizes = sizes;
  zone.seams = sizes.from(sets).asRecords<Seam>();
  zone.seamCount = areas.seams.length;
  let numbered = 0;
  for (let node = 0; node < count; node++) labels[node] = -1;
  for (let i = 0; i < zone.seamCount; i++) {
    const root = areas.rootOf(areas.seams[i].own);
    if (labels[root] < 0) {
      sizes[numbered] = nodes[root].size;
      labels[root] = numbered++;
    }
    zone.seams[i].own = labels[root];
    zone.seams[i].there = areas.seams[i].there;
  }
  zone.pieceCount = numbered;
  for (let node = 0; node < count; node++) {
    if (nodes[node].parent != node) labels[node] = labels[nodes[node].parent];
    else if (labels[node] < 0 && nodes[node].size > 0) {
      sizes[numbered] = nodes[node].size;
      labels[node] = ~numbered++;
    }
  }
  zone.current = true;
}

function update(areas: Areas, level: i32, origin: Point): void {
  const zone = areas.zoneAt(level, origin);
  if (zone.current) return;
  for (let part = 0; level > 0 && part < PARTS; part++) {
    const corner = partOf(areas, level, origin, part);
    if (corner != NO_POINT) update(areas, level - 1, corner);
  }
  areas.nodes.length = 0;
  areas.seams.length = 0;
  if (level == 0) joinCells(areas, zone, origin);
  else joinParts(areas, level, origin);
  conclude(areas, zone);
}

/** The area of an open position: its size, or else a number for it that follows from the map alone. */
function describeArea(areas: Areas, point: Point, sized: bool): f64 {
  update(areas, areas.top, 0);
  let zone = areas.zoneAt(0, point);
  let label = zone.labels[areas.nodeAt(0, point)];
  for (let level = 1; label >= 0; level++) {
    const node = zone.firstNode + label;
    zone = areas.zoneAt(level, point);
    label = zone.labels[node];
  }
  return sized ? <f64>zone.sizes[~label] : <f64>~label * areas.starts[areas.top + 1] + areas.zones.indexOf(zone);
}

export function areaAt(areas: Areas, point: Point): f64 {
  return areas.clearance.isOpen(point) ? describeArea(areas, point, false) : -1;
}

export function areaSize(areas: Areas, point: Point): i32 {
  return areas.clearance.isOpen(point) ? <i32>describeArea(areas, point, true) : 0;
}

/** Moves have changed, whose ends lie in this box of positions. */
export function outdateAreas(areas: Areas, first: Point, last: Point): void {
  for (let y = Points.y(Boards.origin(first)); y <= Points.y(last); y += SECTOR_SIDE) {
    for (let x = Points.x(Boards.origin(first)); x <= Points.x(last); x += SECTOR_SIDE) {
      for (let level = 0; level <= areas.top; level++) areas.zoneAt(level, Points.at(x, y)).current = false;
    }
  }
}

/** The record alone. `layOutAreas` comes next. */
export function createAreas(): Areas {
  return create<Areas>();
}

export function layOutAreas(areas: Areas, clearance: Clearance): void {
  areas.clearance = clearance;
  areas.nodes = create<List<Node>>();
  areas.seams = create<List<Seam>>();
  areas.starts = Span.zeroed<i32>(MOST_LEVELS + 1);
  for (let level = 0, count = 0; count != 1; level++) {
    count = (((clearance.width - 1) >> shiftOf(level)) + 1) * (((clearance.height - 1) >> shiftOf(level)) + 1);
    areas.starts[level + 1] = areas.starts[level] + count;
    areas.top = level;
  }
  areas.zones = Records.zeroed<Zone>(areas.starts[areas.top + 1]);
}

/** Reads nothing of the clearance, which may be gone already. */
export function destroyAreas(areas: Areas): void {
  for (let i = 0; exists(areas.zones) && i < areas.starts[areas.top + 1]; i++) free(areas.zones[i].labels);
  free(areas.zones);
  free(areas.starts);
  areas.nodes.destroy();
  areas.seams.destroy();
  free(areas);
}
