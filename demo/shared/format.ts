const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function formatRatio(ratio: number): string {
  return `${THREE_DIGITS.format(ratio)}×`;
}

export function formatTime(milliseconds: number): string {
  if (milliseconds < 1) return `${THREE_DIGITS.format(milliseconds * 1000)} µs`;
  if (milliseconds < 1000) return `${THREE_DIGITS.format(milliseconds)} ms`;
  return `${THREE_DIGITS.format(milliseconds / 1000)} s`;
}

export function formatExcess(cost: number, cheapest: number): string {
  const percent = (cost / cheapest - 1) * 100;
  return percent >= 0.005 ? `${percent.toFixed(2)}% more` : 'the same';
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${THREE_DIGITS.format(bytes / 1e3)} kB` : `${THREE_DIGITS.format(bytes / 1e6)} MB`;
}
