import { findEdges, type View } from './queries';

/** A wrong alias should join few names, so a chain is followed only this far. */
const LONGEST_CHAIN = 3;
const MOST_KEYS = 12;

/** Which keys name the same thing, by the aliases that one reader can see. */
export class Identities {
  private readonly groups = new Map<string, string[]>();
  /** Keys that were stated to be another name for something. */
  readonly secondary = new Set<string>();
  private readonly asked = new Set<string>();

  constructor(private readonly view: View) {}

  /** All the keys of the thing, sorted. */
  keysOf(key: string): string[] {
    return this.groups.get(key) ?? [key];
  }

  /** The same for each key of the thing. It may change with the next `learn`. */
  idOf(key: string): string {
    return this.keysOf(key)[0] ?? key;
  }

  /** One key for each thing, in the order of these. */
  distinct(keys: string[]): string[] {
    return [...new Set(keys.map((key) => this.idOf(key)))];
  }

  async learn(keys: string[]): Promise<void> {
    for (let round = 0; round < LONGEST_CHAIN; round++) {
      const fresh = [...new Set(keys.flatMap((key) => this.keysOf(key)))].filter(
        (key) => !this.asked.has(key),
      );
      if (fresh.length === 0) return;
      for (const key of fresh) this.asked.add(key);
      for (const { from, to } of await findEdges(this.view, fresh, 'alias')) this.join(from, to);
    }
  }

  private join(name: string, alias: string): void {
    const group = [...new Set([...this.keysOf(name), ...this.keysOf(alias)])].sort();
    if (group.length > MOST_KEYS) return;
    for (const key of group) this.groups.set(key, group);
    this.secondary.add(alias);
  }
}
