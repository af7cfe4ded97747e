// The parts that the benchmark uses of the packages that ship no types.

declare module 'ndarray' {
  export default function ndarray(data: ArrayLike<number>, shape: number[], stride: number[]): object;
}

declare module 'l1-path-finder' {
  export default function createPlanner(walls: object): {
    search(fromX: number, fromY: number, toX: number, toY: number, corners: number[]): number;
  };
}

declare module 'pathfinding' {
  interface Grid {
    nodes: { opened?: boolean }[][];
    setWalkableAt(x: number, y: number, walkable: boolean): void;
  }
  interface Finder {
    findPath(fromX: number, fromY: number, toX: number, toY: number, grid: Grid): [number, number][];
  }
  const library: {
    Grid: new (rows: number[][]) => Grid;
    JumpPointFinder: new (options: { diagonalMovement: number; heuristic: unknown }) => Finder;
    DiagonalMovement: { OnlyWhenNoObstacles: number };
    Heuristic: { octile: unknown };
    Util: { pathLength(path: [number, number][]): number };
  };
  export default library;
}

// These have types, but their files import each other in a way that Node's resolution does not follow.
declare module 'recast-navigation' {
  interface Vector {
    readonly x: number;
    readonly y: number;
    readonly z: number;
  }
  export function init(): Promise<void>;
  export class Crowd {
    constructor(navMesh: object, options: { maxAgents: number; maxAgentRadius: number });
    addAgent(position: Vector, options: object): { position(): Vector; requestMoveTarget(target: Vector): boolean };
    update(seconds: number): void;
    destroy(): void;
  }
}

declare module 'recast-navigation/generators' {
  export function generateSoloNavMesh(
    positions: number[],
    indices: number[],
    options: object,
  ): { success: true; navMesh: { destroy(): void } } | { success: false; error: string };
}
