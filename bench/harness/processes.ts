// Runs work in a process of its own, so that nothing that ran before has warmed or cluttered it.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';

/** Runs the module `entry` with Node's `flags`, and returns what its call of `serve` makes of `values`. */
export function callProcess(entry: URL, values: readonly unknown[], flags: readonly string[] = []): unknown {
  const output = execFileSync(process.execPath, ['--expose-gc', ...flags, '--import', 'tsx', fileURLToPath(entry)], {
    input: serialize(values),
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, TSX_TSCONFIG_PATH: fileURLToPath(new URL('../tsconfig.json', import.meta.url)) },
  });
  return deserialize(output);
}

/** The other end of `callProcess`: gives `work` the values that were sent, sends back its result, and exits. */
export async function serve<Values extends unknown[]>(work: (...values: Values) => unknown): Promise<void> {
  const input = Buffer.concat(await process.stdin.toArray());
  process.stdout.write(serialize(await work(...(deserialize(input) as Values))), () => process.exit(0));
}
