// Works the editor's model as its page does.
import { BRUSHES, TILE_SWITCH } from '../../demo/editor/brushes.js';
import { Model } from '../../demo/editor/model.js';
import { sceneOn, WALKER } from '../../demo/editor/scene.js';

export const modelOn = (grid, agent = {}) => new Model(sceneOn(grid, { ...WALKER, ...agent }));

/** Drags a brush of one cell through points of the screen, and returns what it told the visitor. */
export function paint(model, name: string, ...points) {
  const news: string[] = [];
  const brush = [...BRUSHES, TILE_SWITCH].find((candidate) => candidate.name === name);
  const drag = brush.begin(model, { point: points[0], size: 1, tell: (text) => news.push(text) });
  for (const [index, point] of points.entries()) drag.move(points[Math.max(index - 1, 0)], point);
  drag.finish();
  return news.join('\n');
}
