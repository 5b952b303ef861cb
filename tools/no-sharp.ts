/** Stands in for the image library that transformers.js imports and that lorepool never calls. */
export default function sharp(): never {
  throw new Error('lorepool is built without image support.');
}
