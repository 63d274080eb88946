export type Group<Item> = [Item, ...Item[]];

/** Groups in the order of their first items. Node 18 has no `Map.groupBy`. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Group<Item>[] {
  const groups = new Map<unknown, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
