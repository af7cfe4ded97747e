// The kernels are inlined as text: each byte in base 80, with a high digit only where it needs one. Base64 spreads a byte
// over its neighbours' digits, which hides repeats from gzip, and so downloads nearly a third more. Base64 of deflated
// bytes is as small as this, but inflating it in JS doubles the time from the import to the first path.

const BASE = 80;
/** Low digits count up from this character, `(`, to `w`. High ones count down from it, to `%`. */
const ZERO = 40;

export function encode(bytes: Uint8Array): string {
  const highOf = (byte: number): string => (byte < BASE ? '' : String.fromCharCode(ZERO - Math.floor(byte / BASE)));
  return Array.from(bytes, (byte) => highOf(byte) + String.fromCharCode(ZERO + (byte % BASE))).join('');
}

/** The loop runs cold, so it reads only locals. It has no branch, which the processor would often guess wrong. */
export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  const [base, zero] = [BASE, ZERO];
  let count = 0;
  for (let i = 0, high = 0, end = text.length; i < end; i++) {
    const digit = text.charCodeAt(i) - zero;
    const ifHigh = digit >> 31;
    bytes[count] = high + digit;
    count += 1 + ifHigh;
    high = ifHigh & ((0 - digit) * base);
  }
  return bytes.subarray(0, count);
}
