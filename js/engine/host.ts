// What the kernels call in js/. Whoever is about to make a call that needs an answer puts it here first.

/** See assembly/map/matrix.ts. */
export type SurchargeLister = (origin: number, out: number) => number;

let lister: SurchargeLister | undefined;

export function setSurchargeLister(next: SurchargeLister | undefined): void {
  lister = next;
}

/** By the name of the file that declares them. */
export const IMPORTS: Readonly<Record<string, Record<string, SurchargeLister>>> = {
  matrix: { listSurcharges: (origin, out) => (lister as SurchargeLister)(origin, out) },
};
