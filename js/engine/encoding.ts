// The kernels are inlined as text: a character for each of the commonest bytes, and two for any other. Base64 spreads a
// byte over its neighbours' digits, which hides repeats from gzip, and so downloads nearly a third more. Base64 of
// deflated bytes is as small as this, but inflating it in JS nearly doubles the time from the import to the first path.

export interface Encoded {
  /** The 256 values of a byte, the commonest first. */
  readonly ranking: readonly number[];
  /** Each byte's place in `ranking`, in base 86, with a high digit only where it needs one. */
  readonly text: string;
}

const BASE = 86;
/** Low digits count up from this character, `(`, to `}`. High ones count down from it, to `&`. */
const ZERO = 40;

function digitsOf(rank: number): string {
  const high = rank < BASE ? '' : String.fromCharCode(ZERO - Math.floor(rank / BASE));
  return high + String.fromCharCode(ZERO + (rank % BASE));
}

export function encode(bytes: Uint8Array): Encoded {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const ranking = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  return { ranking, text: Array.from(bytes, (byte) => digitsOf(ranking.indexOf(byte))).join('') };
}

/** The loop runs cold, so it reads only locals. It has no branch, which the processor would often guess wrong. */
export function decode({ ranking, text }: Encoded): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  const [base, zero] = [BASE, ZERO];
  let count = 0;
  for (let i = 0, high = 0, end = text.length; i < end; i++) {
    const digit = text.charCodeAt(i) - zero;
    const ifHigh = digit >> 31;
    bytes[count] = ranking[(high + digit) & 255];
    count += 1 + ifHigh;
    high = ifHigh & ((0 - digit) * base);
  }
  return bytes.subarray(0, count);
}
