import { extract, keyOf } from '@lorepool/graph';

export interface Labelled {
  text: string;
  /** Each name with its type. Topics are not labelled. */
  entities: Record<string, string>;
  /** From, type and to, and the stance unless it is `stated`. */
  relations: string[][];
}

export interface Score {
  right: number;
  extra: string[];
  missed: string[];
}

type Measure = 'entities' | 'entities with type' | 'relations';

/** Names match by key. An alias counts as a relation, in either direction. */
export function scoreSet(rows: Labelled[]): Record<Measure, Score> {
  const empty = (): Score => ({ right: 0, extra: [], missed: [] });
  const scores = { entities: empty(), 'entities with type': empty(), relations: empty() };
  for (const { text, entities, relations } of rows) {
    const found = extract({ text });
    const named = found.mentions.filter(({ type, isSalient }) => isSalient && type !== 'topic');
    const labelled = Object.entries(entities).map(([name, type]) => ({ key: keyOf(name), type }));
    const compare = <Item>(
      measure: Measure,
      ours: Item[],
      theirs: Item[],
      idOf: (item: Item) => string,
    ): void => {
      const [got, wanted] = [new Set(ours.map(idOf)), new Set(theirs.map(idOf))];
      for (const id of got) {
        if (wanted.has(id)) scores[measure].right++;
        else scores[measure].extra.push(`${id} in: ${text}`);
      }
      for (const id of wanted) if (!got.has(id)) scores[measure].missed.push(`${id} in: ${text}`);
    };
    compare('entities', named, labelled, ({ key }) => key);
    compare('entities with type', named, labelled, ({ key, type }) => `${key}/${type}`);
    compare(
      'relations',
      found.relations.map(({ from, type, to, stance }) => [from, type, to, stance]),
      relations.map(([from = '', type = '', to = '', stance = 'stated']) => [
        keyOf(from),
        type,
        keyOf(to),
        stance,
      ]),
      (relation) => (relation[1] === 'alias' ? relation.toSorted() : relation).join(' '),
    );
  }
  return scores;
}
