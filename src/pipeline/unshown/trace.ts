import { shortHash } from "../../model/hash.ts";

/** Code, spelled out with all that it is made from. */
export class Trace {
  readonly parts: string[] = [];
  /** The addresses of the remote modules whose code has a part in it. */
  readonly remotes = new Set<string>();

  get hash(): string {
    return shortHash(JSON.stringify(this.parts));
  }
}
