// What comes from a wave, or goes into one, by way of a query. Each takes a query that has been begun.
import { Span } from '../base/memory';
import { fieldCost, walkDown } from '../field/descent';
import { listEnds } from '../field/ends';
import { Field } from '../field/field';
import { listRange } from '../field/range';
import { writeLegs } from '../path/legs';
import { straighten } from '../path/line';
import { Query } from './query';

/** The way down a field, or if `stay` just its start. Returns false if there is none. */
export function fieldPath(query: Query, field: Field, stay: bool): bool {
  if (!stay) walkDown(field, query.draft);
  if (query.clearance.keepsToLine) straighten(query.draft, field.terrain, query.stations);
  // A flee field's dear ground is not the map's.
  writeLegs(query.legs, query.draft, field.fleeing ? query.terrain : field.terrain, false);
  return stay || fieldCost(field, query.draft.end) < Infinity;
}

/** Lists the positions in range of the query's targets, for `endsOf`. Returns how many there are. */
export function findEnds(query: Query): i32 {
  const destination = query.destination;
  query.goals.clear(query.clearance);
  listEnds(query.waves.ends, query.goals, destination.targets, destination.count, destination.range);
  return query.waves.ends.length;
}

export function endsOf(query: Query): Span<u8> {
  return query.waves.ends.items.asBytes();
}

/** field/range.ts says how the legs are to be read. */
export function movementRange(query: Query, maxCost: f64): void {
  listRange(query.waves, query.terrain, query.draft, maxCost, query.legs);
}
