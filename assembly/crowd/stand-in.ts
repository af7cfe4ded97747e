// A flow for a `nearest` order that some of its members cannot fulfil. The positions nearest the goals that one of them
// can get to stand in for the goals, for all who are cut off with it. So the dear question is asked once for each such
// part of the map, and not once for each unit.
//
// That is right only where every move can be taken back. Elsewhere a unit that can get to a stand-in might get nearer.
import { exists } from '../base/memory';
import { findRoute } from '../hierarchy/lift';
import { collectNearest } from '../hierarchy/nearest';
import { Clearance } from '../map/clearance';
import { Boards } from '../map/sector';
import { Query } from '../query/query';
import { Aim } from './unit';

/** It depends on the map alone: `barred` outlasts the last one-way cell. */
export function isReversible(clearance: Clearance): bool {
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

/** Has the aim's wave, which has ended, go on from the stand-ins for a member that it missed. False if there are none. */
export function seedStandIns(query: Query, aim: Aim): bool {
  const clearance = aim.kind.clearance;
  const unreached = aim.flow.unreached;
  const nearest = query.nearest;
  for (let member = 0; member < unreached.length; member++) {
    const from = unreached[member].point;
    if (!clearance.isOpen(from)) continue;
    query.terrain.reset(clearance);
    nearest.excluded.clear(clearance);
    nearest.nowhere.clear(clearance);
    nearest.tiles = clearance;
    nearest.minRange = 0;
    nearest.begin();
    findRoute(query.route, aim.kind.hierarchy, from, nearest.nowhere, false);
    for (let i = 0; i < aim.goalCount; i++) collectNearest(query.route, nearest, aim.goals[i]);
    // If the wave has been there, it is its values that have overflowed.
    const board = nearest.best.boards[0];
    if (aim.flow.wave.hasSettled(Boards.pointOf(board.origin, <i32>ctz(board.board)))) break;
    aim.flow.wave.start(nearest.best);
    return true;
  }
  return false;
}
