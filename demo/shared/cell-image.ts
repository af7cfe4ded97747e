import type { Size } from 'sectorpath';

/** Red, green, blue and alpha, packed as a pixel of `ImageData` is on little-endian machines. 0 is transparent. */
export type Pixel = number;

/** Packs a colour written `#rrggbb`. */
export function pixelOf(colour: string, opacity: number = 1): Pixel {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return (Math.round(opacity * 255) << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

/** A picture with one pixel for each cell, which draws in one call however large the map is. */
export class CellImage {
  readonly #size: Size;
  readonly #pixels: Int32Array<ArrayBuffer>;
  /** Made at the first drawing, so that what owns an image also works without a page. */
  #context?: OffscreenCanvasRenderingContext2D | null;
  #uploaded = false;

  constructor({ width, height }: Size) {
    this.#size = { width, height };
    this.#pixels = new Int32Array(width * height);
  }

  set(x: number, y: number, pixel: Pixel): void {
    this.#pixels[y * this.#size.width + x] = pixel;
    this.#uploaded = false;
  }

  /** Colours every cell. `index` is row-major. */
  paint(pixelAt: (x: number, y: number, index: number) => Pixel): this {
    const { width, height } = this.#size;
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++, index++) this.#pixels[index] = pixelAt(x, y, index);
    }
    this.#uploaded = false;
    return this;
  }

  /** To draw from. */
  get source(): CanvasImageSource {
    const { width, height } = this.#size;
    this.#context ??= new OffscreenCanvas(width, height).getContext('2d');
    if (this.#context === null) throw new Error(`This browser cannot draw a map of ${width} × ${height}`);
    if (!this.#uploaded)
      this.#context.putImageData(new ImageData(new Uint8ClampedArray(this.#pixels.buffer), width), 0, 0);
    this.#uploaded = true;
    return this.#context.canvas;
  }

  draw(context: CanvasRenderingContext2D): void {
    context.drawImage(this.source, 0, 0);
  }
}
