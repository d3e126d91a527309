/** SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold their own over plain HTTP. */

const BLOCK = 64;

const PRIMES = Array.from({ length: 310 }, (_, n) => n + 2).filter(isPrime);
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  padded.set([...message, 0x80]);
  const words = new DataView(padded.buffer);
  words.setUint32(padded.length - 4, 8 * message.length);
  let hash = FIRST_HASH;
  for (let start = 0; start < padded.length; start += BLOCK) {
    const block = Array.from({ length: 16 }, (_, n) => words.getInt32(start + 4 * n));
    hash = compress(hash, block);
  }
  return Uint8Array.from(hash.flatMap((word) => [word >> 24, word >> 16, word >> 8, word]));
}

/**
 * @param {Uint8Array} key Of at most 64 bytes.
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  /** @type {(pad: number, text: Uint8Array) => Uint8Array} */
  const keyed = (pad, text) => {
    const block = Array.from({ length: BLOCK }, (_, n) => (key[n] ?? 0) ^ pad);
    return sha256(Uint8Array.from([...block, ...text]));
  };
  return keyed(0x5c, keyed(0x36, message));
}

/**
 * @param {number[]} hash
 * @param {number[]} schedule The block's 16 words, to which 48 are added.
 */
function compress(hash, schedule) {
  for (let t = 16; t < 64; t++) {
    const [x, y] = [schedule[t - 15], schedule[t - 2]];
    const sigma0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
    const sigma1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
    schedule[t] = (schedule[t - 16] + sigma0 + schedule[t - 7] + sigma1) | 0;
  }
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < 64; t++) {
    const [choice, majority] = [(e & f) ^ (~e & g), (a & b) ^ (a & c) ^ (b & c)];
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const first = h + sum1 + choice + ROUND_CONSTANTS[t] + schedule[t];
    [a, b, c, d, e, f, g, h] = [(first + sum0 + majority) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, n) => (hash[n] + word) | 0);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * The first 32 bits after the point.
 * @param {number} root
 */
function fraction(root) {
  return ((root % 1) * 2 ** 32) | 0;
}

/** @param {number} number */
function isPrime(number) {
  for (let factor = 2; factor * factor <= number; factor++) if (number % factor === 0) return false;
  return true;
}
