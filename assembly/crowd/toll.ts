import { Clearance } from '../map/clearance';

/** What a unit charges for its cells. A position pays the highest under its footprint. */
export enum Toll {
  None,
  /** A unit that may yet move, or be moved. */
  Occupied,
  /** A unit that has arrived where the payer is going. */
  Arrived,
  /** A unit that will not let anyone by. */
  Barring,
  Count,
}

/** In congestions. */
const ARRIVED_TOLL: f64 = 3;
/** In steps on the dearest ground. It is finite, so that units still close up to a line that they cannot get round. */
const BARRING_TOLL: f64 = 1024;
/** Nor is it more than this many of the cheapest steps, so that a way past dozens of them still fits a narrow value. */
const DEAREST_TOLL: f64 = 32768;

export function priceOfToll(toll: Toll, congestion: f64, clearance: Clearance): f64 {
  if (toll <= Toll.Occupied) return toll * congestion;
  const barring = min(BARRING_TOLL * clearance.dearest, DEAREST_TOLL * clearance.cheapest);
  return congestion * ARRIVED_TOLL + (toll == Toll.Barring ? barring : 0);
}
