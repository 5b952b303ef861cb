const LARGEST_STEP = 127;
const BYTE_VALUES = 256;

interface Rounded {
  steps: Int8Array;
  stepSize: number;
}

/**
 * Vectors by slot, each kept twice: its signs, from which a cosine is estimated in an eighth of the steps, and a
 * byte for each dimension, which gives the cosine to about 0.001.
 */
export class VectorTable {
  private readonly rounded: (Rounded | undefined)[] = [];
  /** What turns the product of a query and a slot's signs into an unbiased estimate. */
  private readonly signScales: number[] = [];
  private signs = new Uint8Array();
  private bytesEach = 0;

  /** All have one dimension, and the length 1. Slots are first used in order. */
  set(slot: number, vector: Float32Array | undefined): void {
    this.rounded[slot] = undefined;
    this.signScales[slot] = 0;
    if (vector !== undefined) this.bytesEach = Math.ceil(vector.length / 8);
    const signs = this.signsOf(slot).fill(0);
    if (vector === undefined) return;

    let [largest, total] = [0, 0];
    vector.forEach((value, at) => {
      largest = Math.max(largest, Math.abs(value));
      total += Math.abs(value);
      if (value > 0) signs[at >> 3] = (signs[at >> 3] ?? 0) | (1 << (at & 7));
    });
    const stepSize = largest / LARGEST_STEP;
    const steps = new Int8Array(vector.length);
    vector.forEach((value, at) => (steps[at] = Math.round(value / stepSize)));
    this.rounded[slot] = { steps, stepSize };
    this.signScales[slot] = 1 / total;
  }

  cosine(query: Float32Array, slot: number): number {
    const rounded = this.rounded[slot];
    if (rounded === undefined) return 0;
    const { steps, stepSize } = rounded;
    let sum = 0;
    for (let at = 0; at < steps.length; at++) sum += (query[at] ?? 0) * (steps[at] ?? 0);
    return sum * stepSize;
  }

  /** In the order of `slots`. They are off by about 0.03. */
  estimates(query: Float32Array, slots: Int32Array): Float32Array {
    const { signs, signScales, bytesEach } = this;
    const products = productsByByte(query, bytesEach);
    const estimates = new Float32Array(slots.length);
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] ?? 0;
      let sum = 0;
      for (let row = 0, at = slot * bytesEach; row < products.length; row += BYTE_VALUES, at++)
        sum += products[row + (signs[at] ?? 0)] ?? 0;
      estimates[index] = (sum / PRODUCT_STEPS) * (signScales[slot] ?? 0);
    }
    return estimates;
  }

  private signsOf(slot: number): Uint8Array {
    const end = (slot + 1) * this.bytesEach;
    if (end > this.signs.length) {
      const larger = new Uint8Array(2 * end);
      larger.set(this.signs);
      this.signs = larger;
    }
    return this.signs.subarray(end - this.bytesEach, end);
  }
}

/** Eight parts of a unit vector sum to under 3, so this many steps fit 16 bits, and the table a core's cache. */
const PRODUCT_STEPS = 10_000;

/** For each eight dimensions, the query's product with each of the 256 patterns of signs. */
function productsByByte(query: Float32Array, bytes: number): Int16Array {
  const products = new Int16Array(bytes * BYTE_VALUES);
  const parts = query.map((value) => Math.round(value * PRODUCT_STEPS));
  for (let byte = 0; byte < bytes; byte++) {
    const row = byte * BYTE_VALUES;
    const own = parts.subarray(8 * byte, 8 * byte + 8);
    products[row] = -own.reduce((sum, part) => sum + part, 0);
    for (let bit = 0; bit < 8; bit++) {
      const [flipped, gain] = [1 << bit, 2 * (own[bit] ?? 0)];
      for (let lower = row; lower < row + flipped; lower++)
        products[lower + flipped] = (products[lower] ?? 0) + gain;
    }
  }
  return products;
}
