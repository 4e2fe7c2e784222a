/** Tells states apart, however their settings are spelt. It holds only hashes. */
export interface StateKey {
  /** The backend's type, and the object in which it keeps the state. */
  name: string;
  /** What is said of the server, such as its `endpoint`. */
  server: Record<string, string>;
}

export function isSameState(one: StateKey, other: StateKey): boolean {
  const parts = Object.keys({ ...one.server, ...other.server });
  return one.name === other.name && parts.every((part) => one.server[part] === other.server[part]);
}

/** One of the two may leave its server to the job. */
export function mayBeSameState(one: StateKey, other: StateKey): boolean {
  // Two files may well describe one cluster.
  const parts = Object.keys(one.server).filter((part) => part !== "config_path");
  const agrees = (part: string): boolean =>
    other.server[part] === undefined || one.server[part] === other.server[part];
  return one.name === other.name && parts.every(agrees);
}
