// Small map files, as the editors write them.
const intGrid = (name: string, values: number[]) => ({
  __identifier: name,
  __type: 'IntGrid',
  __cWid: values.length,
  __cHei: 1,
  __gridSize: 8,
  intGridCsv: values,
});
export const level = (identifier: string, walls: number[]) => ({
  identifier,
  layerInstances: [
    intGrid(
      'Decor',
      walls.map(() => 0),
    ),
    intGrid('Collisions', walls),
  ],
});
export const project = (levels: object[]) =>
  JSON.stringify({
    jsonVersion: '1.5.3',
    defs: {
      layers: [
        { identifier: 'Decor' },
        {
          identifier: 'Collisions',
          intGridValues: ['dirt', '<i>ladder', 'stone'].map((identifier, i) => ({ identifier, value: i + 1 })),
        },
      ],
    },
    levels,
  });
export const [CAVE, TOWER] = [level('Cave', [0, 0, 0, 0, 2, 0, 3]), level('Tower', [0, 0, 1, 0])];

export const TILESET = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`;
export const yard = (
  tileset: string,
  shape = 'orientation="orthogonal"',
) => `<map ${shape} width="5" height="1" tilewidth="8" tileheight="8">${tileset}
  <layer name="Hedges" width="5" height="1"><data encoding="csv">0,0,0,0,1</data></layer>
  <layer name="Fences" width="5" height="1"><data encoding="csv">0,0,0,1,0</data></layer></map>`;
export const YARD = yard('<tileset firstgid="1" source="../art/tiles.tsx"/>');
export const PLAIN_TILESET =
  '<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>';
export const POND = 'type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n';
export const POND_TRIPS = `version 1\n${'0\tpond.map\t3\t2\t0\t1\t1\t1\t1\n'.repeat(5)}0\tpond.map\t3\t2\t2\t0\t0\t0\t4\n`;
