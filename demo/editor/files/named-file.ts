export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function textOf({ bytes }: NamedFile): string {
  return new TextDecoder().decode(bytes);
}

/** Files are found by name alone, since a page sees no folders. */
export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}
