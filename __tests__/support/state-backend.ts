import { text } from "node:stream/consumers";
import { serve } from "./scratch.ts";

/** A server for Terraform's `http` backend. Each path is a state. */
export class StateBackend {
  url = "";
  readonly states = new Map<string, string>();
  readonly locks = new Map<string, string>();
  /** The states that were ever locked. */
  readonly locked = new Set<string>();
  refusesWrites = false;
  #writable?: Promise<void>;

  static async start() {
    const backend = new StateBackend();
    const { url } = await serve(async (request, response) => {
      const name = decodeURIComponent(new URL(request.url, url).pathname.slice(1));
      if (request.method === "POST") await backend.#writable;
      const [status, body] = backend.#answer(request.method, name, await text(request));
      response.writeHead(status).end(body);
    });
    return Object.assign(backend, { url });
  }

  #answer(method: string, name: string, body: string): [number, string?] {
    if (method === "GET") return this.states.has(name) ? [200, this.states.get(name)] : [404];
    if (method === "LOCK" && this.locks.has(name)) return [423, this.locks.get(name)];
    if (method === "POST" && this.refusesWrites) return [403];
    if (method === "POST") this.states.set(name, body);
    if (method === "LOCK") this.locked.add(name);
    if (method === "LOCK") this.locks.set(name, body);
    if (method === "UNLOCK") this.locks.delete(name);
    return [200];
  }

  /** Makes the backend slow: writes wait until the function returned is called. */
  holdWrites() {
    let release: () => void;
    this.#writable = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  resources(name: string) {
    return resourcesIn(this.states.get(name));
  }
}

/** Each managed resource by name, with the `input` of a `terraform_data`, else its attributes. */
export function resourcesIn(state = '{"resources":[]}') {
  const entries = JSON.parse(state).resources.flatMap(({ mode, module, name, type, instances }) =>
    (mode === "managed" ? instances : []).map(({ index_key: key, attributes }) => [
      [module?.replace("module.", ""), name, key].filter((part) => part !== undefined).join("."),
      type === "terraform_data" ? (attributes.input?.value ?? null) : attributes,
    ]),
  );
  return Object.fromEntries(entries);
}
