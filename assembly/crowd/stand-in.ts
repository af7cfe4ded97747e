// A flow for a `nearest` order that some of its members cannot fulfil. The position nearest the goals that one of them
// can get to stands in for the goals, for all who are cut off with it. So the dear question is asked once for each such
// part of the map, and not once for each unit.
//
// That is right only where every move can be taken back. Elsewhere a unit that can get to a stand-in might get nearer.
import { Point } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, Outcome } from '../base/terms';
import { Clearance } from '../map/clearance';
import { beginQuery } from '../query/query';
import { Crowd } from './records';
import { search, setGoals } from './route';
import { Aim } from './unit';

/** It depends on the map alone: `barred` outlasts the last one-way cell. */
function isReversible(clearance: Clearance): bool {
  let barred: u64 = 0;
  for (let i = 0; exists(clearance.barred) && i < clearance.planeLength >> 3; i++)
    barred |= clearance.barred.as<u64>()[i];
  for (let i = 0; i < clearance.departures.length; i++) {
    const departure = clearance.departures[i];
    const landing = clearance.landings[i];
    if (departure.here != landing.here || departure.there != landing.there) return false;
  }
  return barred == 0;
}

/** Has the aim's wave, which has ended, go on from the stand-in for a member that it missed. False if there is none. */
export function seedStandIn(crowd: Crowd, aim: Aim): bool {
  const clearance = aim.kind.clearance;
  const flow = aim.flow;
  let member = 0;
  while (member < flow.unreached.length && !clearance.isOpen(flow.unreached[member].point)) member++;
  if (member == flow.unreached.length || !isReversible(clearance)) return false;
  beginQuery(crowd.query, clearance, flow.unreached[member].point, NO_DIRECTION);
  setGoals(crowd, aim, true);
  if (search(crowd, aim.kind) != Outcome.Partial) return false;
  const end = <Point>crowd.query.legs.last().end;
  // If the wave has been there, it is its values that have overflowed.
  if (flow.wave.hasSettled(end)) return false;
  flow.wave.goals.clear(clearance);
  flow.wave.goals.add(end);
  flow.wave.start(flow.wave.goals);
  flow.workAtGain = flow.work;
  return true;
}
