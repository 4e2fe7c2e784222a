import { messageOf } from "../../model/errors.ts";
import { type Call, failed, type Serve, SUCCEEDED } from "./relay.ts";

/** A command that Terragrunt may retry. The last try counts. */
export class Attempts<T> {
  last?: { value: T } | { error: unknown };
  readonly serve: Serve;

  constructor(run: (call: Call) => Promise<T>) {
    this.serve = async (call) => {
      try {
        this.last = { value: await run(call) };
        return SUCCEEDED;
      } catch (error) {
        this.last = { error };
        return failed(messageOf(error));
      }
    };
  }
}
