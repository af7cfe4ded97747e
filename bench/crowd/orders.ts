// What a strategy game asks of a crowd beside a melee: archers, saving, `near`, and units far from the others.
import { Crowd, type Unit } from 'sectorpath';
import { BATTLE_TICKS, createBattle } from '../../scenes/battle.js';
import { Random } from '../../scenes/random.js';
import { blankMap, fillRectangle, GROUND, type Point, WALL } from '../../scenes/tile-map.js';
import { multipleFigure, RELEASE, ratioFigure } from '../figures.js';
import { MEGABYTE } from '../footprint.js';
import { CURRENT } from '../harness/library.js';
import { courseOf, race, type Side, timeOnce } from '../harness/race.js';
import { mean, median } from '../harness/statistics.js';
import type { Figure, Library, Report, Settings } from '../harness/suite.js';
import { type Army, muster, type Place, placesOf, raceTicks, timeTicks } from './armies.js';

const ROUNDS = 3;
const RANGE = 6;
const TICKS_PER_SAVE = 40;
const WIDE_SIDE = 1024;
const SKIRMISH_TICKS = 120;
const SETTLING_TICKS = 300;

/** `columns` × `rows` units, `gap` cells apart. */
function ranks({ x, y }: Point, columns: number, rows: number, gap: number, team: number = 0): Place[] {
  return Array.from({ length: columns * rows }, (_, i) => ({
    x: x + gap * (i % columns),
    y: y + gap * Math.floor(i / columns),
    team,
  }));
}

/** Mean microseconds a tick: ours, and the release's. */
function timeArchers(release: Library | undefined): number[] {
  const { map, crowd } = createBattle();
  const places = placesOf(crowd);
  const shoot = (unit: Unit): void => unit.engage({ range: RANGE, sight: true });
  const { ours, earlier } = raceTicks(
    {
      ours: () => muster(CURRENT, map, places, shoot),
      earlier: release && (() => muster(release, map, places, shoot)),
    },
    BATTLE_TICKS,
    ROUNDS,
  );
  return [mean(ours), mean(earlier)];
}

function savingFigures(): Figure[] {
  const { crowd, finder } = createBattle();
  const saves: { bytes: number; time: number; nextTick: number }[] = [];
  const ticks = timeTicks(crowd, BATTLE_TICKS, (tick) => {
    if (tick % TICKS_PER_SAVE !== 0) return;
    let [bytes, loaded] = [0, crowd];
    const time = timeOnce(() => {
      const saved = crowd.toBytes();
      bytes = saved.length;
      loaded = Crowd.fromBytes(saved, finder);
    });
    saves.push({ bytes, time, nextTick: timeTicks(loaded, 1)[0] });
    loaded.dispose();
  });
  const inTicks = (key: 'time' | 'nextTick'): number => median(saves.map((save) => save[key])) / mean(ticks);
  const megabytes = Math.max(...saves.map(({ bytes }) => bytes)) / MEGABYTE;
  return [
    { work: 'the battle saved, at its largest', value: megabytes, unit: ' MB' },
    { work: 'saving and loading it, median', value: inTicks('time'), unit: ' ticks' },
    { work: 'the first tick after loading, median', value: inTicks('nextTick'), unit: ' ticks' },
  ];
}

/** Both armies stand equally close, and are asked about the same cells. */
function nearFigures(): Figure[] {
  const sideOf = (columns: number): Side<Point> => {
    const places = ranks({ x: 0, y: 0 }, columns, columns, 3);
    const { crowd, dispose } = muster(CURRENT, blankMap(WIDE_SIDE, WIDE_SIDE), places, (unit) => unit.stop());
    return { run: (cell) => crowd.near(cell, RANGE), dispose };
  };
  const cells = new Random(1).shuffle(ranks({ x: RANGE, y: RANGE }, 70, 70, 1));
  const { few, many } = race(courseOf(cells), { few: sideOf(30), many: sideOf(300) });
  return [multipleFigure('`near` among 90,000 units, over among 900', [median(many.times) / median(few.times)])];
}

/** Two teams of a hundred fight in one corner of a wide map. */
function strayFigures(): Figure[] {
  const map = blankMap(WIDE_SIDE, WIDE_SIDE);
  const cell = { x: 70, y: 70, team: 0 };
  fillRectangle(map, cell.x - 1, cell.y - 1, 3, 3, WALL);
  fillRectangle(map, cell.x, cell.y, 1, 1, GROUND);
  const teams = [0, 1].flatMap((team) => ranks({ x: 45 * team, y: 0 }, 10, 10, 2, team));
  const scenes = {
    alone: () => muster(CURRENT, map, teams),
    far: () => muster(CURRENT, map, [...teams, { x: WIDE_SIDE - 1, y: WIDE_SIDE - 1, team: 0 }]),
    walledIn: () => muster(CURRENT, map, [...teams, cell]),
  };
  const { alone, far, walledIn } = raceTicks(scenes, SKIRMISH_TICKS, ROUNDS);
  return [
    multipleFigure('median tick with one far unit, over without', [median(far) / median(alone)]),
    multipleFigure('median tick with one walled-in unit, over without', [median(walledIn) / median(alone)]),
  ];
}

/** Four groups of fifty have gathered, each at a place of its own. */
function walkerFigures(): Figure[] {
  const corners = [100, 300, 500, 700].map((x) => ({ x, y: 100 }));
  const resting = (): Army => {
    const places = corners.flatMap((corner) => ranks(corner, 10, 5, 2));
    const gather = (unit: Unit): void => unit.moveTo({ x: 100 * Math.floor(unit.x / 100) + 10, y: 120 });
    const army = muster(CURRENT, blankMap(WIDE_SIDE, WIDE_SIDE), places, gather);
    timeTicks(army.crowd, SETTLING_TICKS);
    return army;
  };
  const withWalker = (): Army => {
    const army = resting();
    army.crowd.add({ x: 10, y: 900 }).moveTo({ x: 1000, y: 1000 });
    return army;
  };
  const { alone, walker } = raceTicks({ alone: resting, walker: withWalker }, SKIRMISH_TICKS, ROUNDS);
  return [
    multipleFigure('median tick at rest with one distant walker, over without', [median(walker) / median(alone)]),
  ];
}

export function orders({ release }: Settings): Report {
  const [ours, earlier] = timeArchers(release);
  const archers = 'a tick of 500 v 500 archers';
  const scaling = release ? [nearFigures, strayFigures, walkerFigures].flatMap((part) => part()) : [];
  return {
    tables: [],
    figures: [{ work: archers, value: ours, unit: ' µs' }, ...savingFigures()],
    release: { figures: [ratioFigure(archers, RELEASE, [earlier / ours]), ...scaling] },
  };
}
