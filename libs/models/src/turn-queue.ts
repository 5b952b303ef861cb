/** Queries go first, then writers who wait, then each person's backlog in turn. */
export type Lane = 'query' | 'waiting' | 'background';

export interface Turn {
  lane: Lane;
  personId: string;
}

const LANES: Lane[] = ['query', 'waiting', 'background'];

export class TurnQueue<Item> {
  private readonly lanes: Record<Lane, Map<string, Item[]>> = {
    query: new Map(),
    waiting: new Map(),
    background: new Map(),
  };

  add({ lane, personId }: Turn, item: Item): void {
    const items = this.lanes[lane].get(personId) ?? [];
    items.push(item);
    this.lanes[lane].set(personId, items);
  }

  take(): Item | undefined {
    for (const people of LANES.map((lane) => this.lanes[lane])) {
      for (const [personId, items] of people) {
        const item = items.shift();
        // A Map keeps the order of insertion, so this sends the person to the back.
        people.delete(personId);
        if (items.length > 0) people.set(personId, items);
        return item;
      }
    }
    return undefined;
  }
}
