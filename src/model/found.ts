import type { StateKey } from "./state-key.ts";

/** What a plan of a stack showed, and its code may not. The ledger keeps it for later runs. */
export interface Found {
  /** Its own. */
  state: StateKey;
  /** The repository's files and folders that it read. `*` stands for what is not known of one. */
  files: string[];
  reads: FoundRead[];
  /** The ids of the stacks that it reads, and that the run did not know it to read. */
  newUpstreams?: string[];
}

/** A `terraform_remote_state`, and one state that it read. */
export interface FoundRead {
  /** Without instance keys. */
  address: string;
  state: StateKey;
  /** It is not in the code that tfpr reads, but for example in a module from elsewhere. */
  isHidden?: true;
}
