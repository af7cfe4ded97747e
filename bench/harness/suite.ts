// What a suite is given, and what it gives back.
import type * as sectorpath from 'sectorpath';

/** A build of sectorpath: the working tree's, or an earlier release's. */
export type Library = Pick<typeof sectorpath, 'Crowd' | 'Grid' | 'Path' | 'Pathfinder'>;

/** What the command line asks for. */
export interface Choices {
  /** Fewer queries and smaller scenes: for a first look, not for the docs. */
  readonly quick: boolean;
  /** Whether to run the rivals. Without them, their times and the ratios to them are NaN. */
  readonly peers: boolean;
  /** Only the maps whose names contain one of these. All when it is empty. */
  readonly maps: readonly string[];
  /** Whether a table has a row for each map, instead of one for each family of maps. */
  readonly eachMap: boolean;
  /** Whether to count processor time instead of the clock's. */
  readonly cpu: boolean;
  /** The module of an earlier build, to time beside the working tree's. */
  readonly releaseEntry?: string;
}

export interface Settings extends Choices {
  /** That build, loaded. Without one, the ratios to it are NaN. */
  readonly release?: Library;
}

export interface Table {
  readonly title: string;
  /** The scene and the columns, in a sentence or three of Markdown. */
  readonly note?: string;
  readonly columns: readonly string[];
  /** A number is shown to three digits, and NaN as a dash. */
  readonly rows: readonly (readonly (string | number)[])[];
}

/** A result that is one number. */
export interface Figure {
  readonly work: string;
  /** The rival, for a ratio of its time to ours. */
  readonly against?: string;
  readonly value: number;
  /** Written straight after the value: `'×'`, `'%'`, `' MB'`. */
  readonly unit: string;
  /** What the work takes us. */
  readonly microseconds?: number;
  /** The ratios of which `value` is the geometric mean, by the name of the map. */
  readonly byMap?: Readonly<Record<string, number>>;
  /**
   * Where the docs show it: in the README's table, in the line below that, in JS against WASM, or only in the table that
   * has it already. Default: under its suite's tables. One that loses to its rival is also listed among the losses.
   */
  readonly place?: 'headline' | 'libraries' | 'kernels' | 'table';
}

export interface Results {
  readonly tables: readonly Table[];
  readonly figures: readonly Figure[];
}

export interface Report extends Results {
  /** Comparisons with an earlier release. The terminal shows them in a run that has one; the docs never do. */
  readonly release?: Partial<Results>;
}

export type Suite = (settings: Settings) => Report | Promise<Report>;
