// The kernels are inlined as text: each byte in base 64, with a high digit only where it needs one. The usual base64
// spreads a byte over its neighbours' digits, which hides repeats from gzip, and so downloads a quarter more.

/** The character codes of the two zeros. Low digits run from `0` to `o`, and high ones from `(` to `*`. */
const LOW_ZERO = 48;
const HIGH_ZERO = 39;

export function encode(bytes: Uint8Array): string {
  const digitsOf = (byte: number): string =>
    (byte < 64 ? '' : String.fromCharCode(HIGH_ZERO + (byte >> 6))) + String.fromCharCode(LOW_ZERO + (byte & 63));
  return Array.from(bytes, digitsOf).join('');
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0, end = text.length; i < end; i++) {
    const code = text.charCodeAt(i);
    bytes[count++] = code >= LOW_ZERO ? code - LOW_ZERO : (code - HIGH_ZERO) * 64 + text.charCodeAt(++i) - LOW_ZERO;
  }
  return bytes.subarray(0, count);
}
