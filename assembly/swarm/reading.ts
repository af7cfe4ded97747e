// A way that is read down a wave, or down the game's field. It stops after some stations, and the agent then reads on.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { descend } from '../field/descent';
import { Field } from '../field/field';
import { Wave } from '../flow/wave';
import { Moves, NO_MOVE, nextMove } from '../map/moves';
import { Agent, Ending } from './agent';
import { Swarm } from './swarm';
import { addStation, beginWay, endAt, endAtLink, endAtStation, endNearGoal } from './way';

/** The stations that are read at a time. */
export const HORIZON: i32 = 24;
/** A step is a cheapest one if it is dearer by no more than this share of the cheapest ground. */
const TIE: f64 = 0.01;

/** From an agent's position to that of a field's footprint with the same middle, which lies on the map. */
function positionInField(field: Field, agent: Agent, position: Point): Point {
  const clearance = field.terrain.clearance;
  const x = Points.x(position) + ((agent.width - clearance.agentWidth) >> 1);
  return Points.at(max(x, 0), max(Points.y(position) + ((agent.width - clearance.agentHeight) >> 1), 0));
}

/** The value of a wave or, if that is none, of the agent's field. */
export function valueAt(agent: Agent, wave: Wave, position: Point): f64 {
  if (exists(wave)) return wave.costAt(position);
  const field = agent.lure.field;
  return field.valueAt(field.terrain.clearance.indexOf(positionInField(field, agent, position)));
}

/** The nearest of the eight directions to that from one point to another. */
function bearing(from: Point, to: Point): Direction {
  const dx = Points.x(to) - Points.x(from);
  const dy = Points.y(to) - Points.y(from);
  // The tangent of 22.5° is about 2/5.
  const x = 5 * abs(dx) < 2 * abs(dy) ? Points.x(from) : Points.x(to);
  return Compass.toward(from, Points.at(x, 5 * abs(dy) < 2 * abs(dx) ? Points.y(from) : Points.y(to)));
}

/** Reads stations down a wave or, if that is none, down the agent's field, by the moves that are legal for the agent. */
export function readDown(swarm: Swarm, agent: Agent, wave: Wave, start: Point): void {
  const chart = swarm.charts[agent.width];
  const field = exists(wave) ? none<Field>() : agent.lure.field;
  const goal = exists(wave) ? swarm.walls.cellAt(agent.goalX, agent.goalY) : field.goal;
  beginWay(swarm, agent, HORIZON);
  let best = NO_MOVE;
  for (let at = start; ; at += Compass.delta(best)) {
    const here = valueAt(agent, wave, at);
    const heading = goal == NO_POINT ? best : bearing(at, goal);
    const exits = <i32>chart.exits[chart.indexOf(at)];
    let least: f64 = Infinity;
    best = NO_MOVE;
    // The first cheapest move will do. Steps come first, from the one that points at the goal, and then links.
    for (let turn = 0, move = 0; least > here + TIE * chart.cheapest; turn++) {
      const stepping = turn < 8;
      move = stepping ? Compass.swerved(heading, turn) : nextMove(chart, at, max(move, NO_DIRECTION - 1));
      if (move == NO_MOVE) break;
      if (stepping && ((exits >> move) & 1) == 0) continue;
      let total = valueAt(agent, wave, Moves.target(chart, at, move));
      if (total >= here) continue;
      if (!exists(field) || !stepping) total += Moves.cost(chart, at, move);
      else if (!field.terrain.allows(positionInField(field, agent, at), move)) continue;
      else total += field.terrain.cost(positionInField(field, agent, at), move);
      if (total >= least) continue;
      least = total;
      best = move;
    }
    addStation(agent, at, here);
    if (
      exists(field) &&
      least > here + TIE * chart.cheapest &&
      descend(field, positionInField(field, agent, at)) == NO_MOVE
    ) {
      if (at == start) endAt(agent, Ending.Spot, agent.x, agent.y, 0);
      else endAtStation(agent, Ending.Spot);
    } else if (best == NO_MOVE) {
      if (exists(field)) endAtStation(agent, Ending.Short);
      else endNearGoal(swarm, agent, Ending.Spot);
    } else if (best >= NO_DIRECTION) endAtLink(agent, Moves.target(chart, at, best), Moves.cost(chart, at, best));
    else if (agent.route.length == HORIZON) endAtStation(agent, Ending.More);
    else continue;
    return;
  }
}
