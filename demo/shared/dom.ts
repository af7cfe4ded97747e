/** The element under `root` that `selector` names. The page is ours, so a missing one is a bug. */
export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A patch of colour, to stand before a name. */
export function swatch(colour: string, thin: boolean = false): HTMLElement {
  const patch = create('i', { className: thin ? 'swatch thin' : 'swatch' });
  patch.style.color = colour;
  return patch;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The controls of one view, found by their `name`, and its readouts, found by their `data-show`.
 * Radio buttons of one name are one group across the whole page, so no two views may share such a name.
 */
export class Controls {
  readonly #root: HTMLElement;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  /** The value of a slider, a list or a group of radio buttons. */
  get(name: string): string {
    return this.#fields(name).filter((field) => field.type !== 'radio' || field.checked)[0].value;
  }

  set(name: string, value: string | number): void {
    for (const field of this.#fields(name)) {
      if (field.type === 'radio') field.checked = field.value === String(value);
      else field.value = String(value);
    }
  }

  on(name: string, event: 'click' | 'input' | 'change' | 'pointerup', listener: () => void): void {
    for (const field of this.#fields(name)) field.addEventListener(event, listener);
  }

  button(name: string): HTMLButtonElement {
    return find(this.#root, `[name="${name}"]`, HTMLButtonElement);
  }

  readout(name: string): HTMLElement {
    return find(this.#root, `[data-show="${name}"]`, HTMLElement);
  }

  /** Writes text into readouts. An unchanged one is left alone, so a screen reader does not repeat it. */
  show(texts: Readonly<Record<string, string>>): void {
    for (const [name, text] of Object.entries(texts)) {
      const readout = this.readout(name);
      if (readout.textContent !== text) readout.textContent = text;
    }
  }

  #fields(name: string): HTMLInputElement[] {
    return [...this.#root.querySelectorAll<HTMLInputElement>(`[name="${name}"]`)];
  }
}
