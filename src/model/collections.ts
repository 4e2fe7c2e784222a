/** Adds a value to the list under a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** The value under a key, made on first use. */
export function cached<K, V>(
  cache: { get(key: K): V | undefined; has(key: K): boolean; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as V;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The text as a regular expression that matches only itself. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
