import { createHash } from 'node:crypto';

/** The same labels give the same numbers, so each scene and each fault has a sequence of its own. */
export function randomFor(...labels) {
  let drawn = 0;
  const next = () =>
    createHash('sha256')
      .update(JSON.stringify([labels, drawn++]))
      .digest()
      .readUInt32BE() /
    2 ** 32;
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (share) => next() < share,
    pick: (items) => items[between(0, items.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, place: next() }))
        .sort((one, other) => one.place - other.place)
        .map(({ item }) => item),
  };
}
