import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { VectorTable } from './vector-table';

const dot = (one, other) => one.reduce((sum, value, at) => sum + value * other[at], 0);
function unit(values) {
  const length = Math.sqrt(dot(values, values));
  return Float32Array.from(values, (value) => value / length);
}

/** Sums of four bytes are near enough to the bell curve that an embedder's values have. */
function randomVector(dimensions, seed) {
  const bytes = createHash('shake256', { outputLength: 4 * dimensions })
    .update(String(seed))
    .digest();
  return unit(
    Array.from({ length: dimensions }, (_, at) =>
      bytes.subarray(4 * at, 4 * at + 4).reduce((sum, byte) => sum + byte, -510),
    ),
  );
}

test.each([384, 768])('cosines are near and estimates unbiased, in %i dimensions', (dimensions) => {
  const [query, ...others] = Array.from({ length: 101 }, (_, seed) => randomVector(dimensions, seed));
  const vectors = others.map((other, n) => unit(other.map((value, at) => value + (n / 30) * query[at])));
  const table = new VectorTable();
  // A slot that was empty, or held another, keeps nothing of it.
  table.set(0, undefined);
  vectors.forEach((_, slot) => table.set(slot, others.at(-1 - slot)));
  vectors.forEach((vector, slot) => table.set(slot, vector));

  const estimates = table.estimates(query, Int32Array.from(vectors.keys()));
  const errors = vectors.map((vector, slot) => estimates[slot] - dot(query, vector));
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.12);
  expect(Math.abs(errors.reduce((sum, error) => sum + error) / errors.length)).toBeLessThan(0.01);
  vectors.forEach((vector, slot) => expect(table.cosine(query, slot)).toBeCloseTo(dot(query, vector), 2));

  table.set(99, undefined);
  expect([table.cosine(query, 99), ...table.estimates(query, Int32Array.of(99))].map(Math.abs)).toEqual([
    0, 0,
  ]);
});
