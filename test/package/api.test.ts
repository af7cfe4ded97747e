import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { withReference } from '../../scripts/api-reference.js';
import { readPublicApi } from '../../scripts/public-api.js';
import { REPOSITORY, run } from './project.js';

const api = readPublicApi(join(inject('project'), 'node_modules/sectorpath/dist'));

/** Every name here is a promise to users. Add to it on purpose, and take nothing away. */
const PROMISED = {
  sectorpath: {
    values: 'Crowd Field Grid MovementRange Path Pathfinder Search Swarm SwarmAgent Unit',
    types: `Cell Coordinates Corners Costs CrowdOptions Direction FieldOptions FindPathOptions FleeOptions Layout Legend
      LinkOptions MovementRangeOptions PathJson PathfinderOptions PrepareOptions ReachOptions Size Ties UnitOptions
      CellCost ExtraCost ChaseOptions EngageOptions MoveOptions NearOptions TeleportOptions UnitState
      EdgeOptions LinkInfo SearchOptions ClosestOptions GroupOptions Point SwarmAgentOptions SwarmAgentState
      SwarmChaseOptions SwarmMoveOptions SwarmNearOptions SwarmOptions`,
  },
  'sectorpath/maps': {
    values: 'MapFormatError listLayers readLdtk readMap readMatrix readMovingAi readScenario readTiled',
    types: `EditorMap LayerList LdtkOptions LoadedMap MapFormat MapOptions MatrixOptions MovingAiOptions Resolve
      Scenario TiledOptions TiledProperties TiledTile`,
  },
  'sectorpath/debug': {
    values: 'STAGES inspect renderSvg stagesOf',
    types: 'InspectOptions Inspection Portal QueryStage Region SectorRoute Stage SvgOptions',
  },
};

test.each(Object.entries(PROMISED))('%s exports what it promises, and no more', (entry, { values, types }) => {
  const script = `console.log(Object.keys(await import('${entry}')).join(' '))`;
  expect(run(inject('project'), process.execPath, '--input-type=module', '--eval', script).trim()).toBe(values);
  const declared = new Set(api.get(entry)?.map(({ name }) => name));
  expect(declared).toEqual(new Set(`${values} ${types}`.split(/\s+/)));
});

test('every export, and every member of a class, has a doc comment', () => {
  const undocumented = [...api.values()]
    .flat()
    .flatMap(({ name, kind, comment, members }) => [
      ...(comment ? [] : [name]),
      ...members.filter((member) => kind === 'class' && !member.comment).map((member) => `${name}.${member.name}`),
    ]);
  expect(undocumented).toEqual([]);
});

test('docs/api.md is what `npm run docs` writes', () => {
  const page = readFileSync(join(REPOSITORY, 'docs/api.md'), 'utf8');
  expect(page).toBe(withReference(page, api));
});
