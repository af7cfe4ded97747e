/** The key under which a public class shows its workings to the rest of the package. No entry point exports it. */
export const internal: unique symbol = Symbol('sectorpath');

/** The key of the method that tells Node's `console.log` what to show, where all fields are private. */
export const inspect: unique symbol = Symbol.for('nodejs.util.inspect.custom');

/** The type of `Symbol.dispose`, or `never` in a program whose `lib` lacks it. */
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

/** Where the host lacks `Symbol.dispose`, compilers turn `using` into a look-up of this registered symbol. */
const disposeKey: symbol = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** The base of every class with a `dispose()`: it lets a `using` declaration call that. */
export const Resource = class {
  [disposeKey](this: { dispose(): void }): void {
    this.dispose();
  }
} as unknown as new () => Record<DisposeKey, () => void>;

/** As `instanceof` for the built-in class called `name`, but also for a value from an iframe, jsdom or `node:vm`. */
export function isBuiltIn<Name extends 'ArrayBuffer' | `${'Float32' | 'Float64' | 'Int32' | 'Uint8'}Array`>(
  value: unknown,
  name: Name,
): value is (typeof globalThis)[Name]['prototype'] {
  return (value as Uint8Array | undefined)?.[Symbol.toStringTag] === name;
}
