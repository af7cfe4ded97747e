export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), -Infinity);
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

/** The least value that `percent` of the values do not exceed. NaN when there are none. */
export function percentile(values: readonly number[], percent: number): number {
  return Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

/** How many times faster we are, over the items that both sides got to. */
export function speedUp(ours: readonly number[], theirs: readonly number[]): number {
  const shared = Math.min(ours.length, theirs.length);
  return mean(theirs.slice(0, shared)) / mean(ours.slice(0, shared));
}
