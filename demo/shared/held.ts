export type Action = 'up' | 'down' | 'left' | 'right' | 'fire';

const KEYS = new Map<string, Action>([
  ['ArrowUp', 'up'],
  ['ArrowDown', 'down'],
  ['ArrowLeft', 'left'],
  ['ArrowRight', 'right'],
  ['KeyW', 'up'],
  ['KeyS', 'down'],
  ['KeyA', 'left'],
  ['KeyD', 'right'],
  ['Space', 'fire'],
]);

/** What a player holds down, by the code of the key or the id of the pointer, in the order of pressing. */
export class Held extends Map<string | number, Action> {
  /** Follows the keyboard until `signal` aborts. A key is taken from the page only if `takes` it. */
  listen(signal: AbortSignal, takes: (event: KeyboardEvent) => boolean, onPress?: (action: Action) => void): void {
    const onKey = (event: KeyboardEvent): void => {
      const action = KEYS.get(event.code);
      if (action === undefined) return;
      if (event.type === 'keyup') this.delete(event.code);
      if (!takes(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.type === 'keyup' || this.has(event.code)) return;
      this.set(event.code, action);
      onPress?.(action);
    };
    this.clear();
    addEventListener('keydown', onKey, { signal });
    addEventListener('keyup', onKey, { signal });
    addEventListener('blur', () => this.clear(), { signal });
  }

  holds(action: Action): boolean {
    return [...this.values()].includes(action);
  }
}
