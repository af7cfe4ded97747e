import { showRatio } from './markdown.js';
import type { Figure } from './suite.js';

const WIDTH = 860;
const LEFT = 340;
const RIGHT = WIDTH - 90;
const TOP = 70;
const ROW = 38;

function text(x: number, y: number, content: string, attributes: string = ''): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('`', '');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

/** An SVG chart of the ratios to rivals, on a logarithmic scale: a bar for each figure and a dot for each map. */
export function drawChart(all: readonly Figure[]): string {
  const figures = all.filter(({ against, unit, value }) => against && unit === '×' && value > 0);
  const powers = figures.flatMap(({ value, byMap = {} }) => [value, ...Object.values(byMap)]).map(Math.log10);
  const lowest = Math.floor(Math.min(0, ...powers));
  const highest = Math.ceil(Math.max(1, ...powers));
  const place = (ratio: number): number =>
    Math.round(LEFT + ((Math.log10(ratio) - lowest) / (highest - lowest)) * (RIGHT - LEFT));
  const bottom = TOP + figures.length * ROW;

  const parts = [
    `<rect width="${WIDTH}" height="${bottom + 36}" rx="8" fill="#fff"/>`,
    text(20, 30, 'How many times as fast sectorpath is as the strongest rival', 'font-size="18" font-weight="bold"'),
    text(20, 50, 'Logarithmic scale. A dot is one map, and the bar is their geometric mean.', 'fill="#667"'),
  ];
  for (let power = lowest; power <= highest; power++) {
    const x = place(10 ** power);
    parts.push(`<path d="M${x} ${TOP}V${bottom}" stroke="${power === 0 ? '#223' : '#dde'}"/>`);
    parts.push(text(x, bottom + 18, showRatio(10 ** power), 'text-anchor="middle" fill="#667"'));
  }
  figures.forEach(({ work, against, value, byMap = {} }, row) => {
    const y = TOP + (row + 0.5) * ROW;
    parts.push(
      text(LEFT - 12, y - 2, work, 'text-anchor="end"'),
      text(LEFT - 12, y + 12, `against ${against}`, 'text-anchor="end" font-size="11" fill="#667"'),
      `<path d="M${place(1)} ${y}H${place(value)}" stroke="${value < 1 ? '#e58a7a' : '#6fb7e9'}" stroke-width="20"/>`,
      ...Object.values(byMap).map(
        (ratio) => `<circle cx="${place(ratio)}" cy="${y}" r="3" fill="#14375a" opacity=".6"/>`,
      ),
      text(WIDTH - 16, y + 5, showRatio(value), 'text-anchor="end" font-size="14" font-weight="bold"'),
    );
  });
  const style = 'font-family="sans-serif" font-size="12" fill="#223"';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 36}" ${style}>\n${parts.join('\n')}\n</svg>\n`;
}
