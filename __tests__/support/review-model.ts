// A small service, the edits that pull requests make to it, and an oracle that says whether a merge
// was reviewed. The oracle reads this model alone: no plan, no record and none of tfpr's code.

export const BASE = {
  items: { b: "small", m: "small" } as Record<string, string>,
  tags: { team: "core" } as Record<string, string>,
  zones: ["eu-b", "eu-m"],
  ports: [443, 80],
  order: ["second", "first"],
  image: "v1",
  secret: "postgres",
  engine: "postgres",
  queue: "postgres-jobs",
  mode: "quiet",
  account: "ours",
  command: "true",
  /** The job supplies it. */
  host: "host-of-old",
  /** In a remote module, with a comment above it. */
  verb: "get",
  remark: "",
  db: { tier: "gold", force_destroy: false } as { tier: string; force_destroy: boolean } | null,
};
export type Service = typeof BASE;

const toggled = <T>(list: T[], item: T) =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
const without = (map: Record<string, string>, key: string) =>
  Object.fromEntries(Object.entries(map).filter(([other]) => other !== key));

/** `n` is 0, 1 or 2, and picks the key or the value. */
export const EDITS: Record<string, (service: Service, n: number) => Partial<Service>> = {
  "add an instance": ({ items }, n) => ({ items: { ["afz"[n]]: "small", ...items } }),
  "remove an instance": ({ items }, n) => ({ items: without(items, "bma"[n]) }),
  "resize an instance": ({ items }, n) => ({
    items: "bma"[n] in items ? { ...items, ["bma"[n]]: `large-${n}` } : items,
  }),
  "set a default tag": ({ tags }, n) => ({ tags: { ...tags, [n ? "owner" : "team"]: `t${n}` } }),
  "toggle a zone": ({ zones }, n) => ({ zones: toggled(zones, `eu-${"abc"[n]}`) }),
  "swap the first zone": ({ zones }, n) => ({
    zones: [...new Set([...zones.toSorted().slice(1), `eu-${"cdz"[n]}`])],
  }),
  "toggle a rule": ({ ports }, n) => ({ ports: toggled(ports, [22, 443, 8080][n]) }),
  "reorder a list": ({ order }, n) => ({ order: n ? order.toReversed() : ["zeroth", ...order] }),
  "replace the server": (_, n) => ({ image: `v${n + 2}` }),
  "rotate the secret": (_, n) => ({ secret: `rotated-${n}` }),
  "change the engine": (_, n) => ({ engine: ["mysql", "oracle", "sqlite"][n] }),
  "rename the queue": (_, n) => ({ queue: `postgres-tasks-${n}` }),
  "change an output": (_, n) => ({ mode: `loud-${n}` }),
  "change the account": (_, n) => ({ account: `other-${n}` }),
  "change the provisioner": (_, n) => ({ command: `true ${n}` }),
  "change the host": (_, n) => ({ host: `host-number-${n}` }),
  "retier the database": ({ db }, n) => ({ db: db && { ...db, tier: `tier-${n}` } }),
  "allow force_destroy": ({ db }) => ({ db: db && { ...db, force_destroy: true } }),
  "delete the database": () => ({ db: null }),
};

/** What the authors of the remote module do, with no change to its call. */
export const moved = (service: Service, n: number): Service =>
  n === 0 ? { ...service, remark: "Ours" } : { ...service, verb: "all" };

export const remoteCode = ({ remark, verb }: Service) =>
  `# ${remark}\noutput "verb" { value = "${verb}" }\n`;

/** The built-in provider takes no settings, so this goes in a file that Terraform does not read. */
export const providerCode = ({ account }: Service) =>
  `provider "terraform" {\n  account = "${account}"\n}\n`;

export function moduleCode(service: Service) {
  const json = JSON.stringify;
  const resource = (name: string, ...lines: string[]) =>
    `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
  const tags = `tags = tomap(${json(service.tags)})`;
  const rules = service.ports.map((port) => ({ port, protocol: "tcp" }));
  return [
    resource(
      "item",
      `for_each = ${json(service.items)}`,
      `input = { name = each.key, size = each.value, ${tags} }`,
    ),
    'module "remote" { source = "./remote" }\n',
    resource(
      "policy",
      "input = jsonencode([module.remote.verb, [for item in terraform_data.item : item.id]])",
    ),
    resource("link", `input = "https://${service.host}/"`),
    resource(
      "network",
      `input = { zones = toset(${json(service.zones)}), rules = toset(${json(rules)}), order = ${json(service.order)} }`,
    ),
    resource(
      "server",
      `triggers_replace = ${json(service.image)}`,
      `input = { ${tags} }`,
      `provisioner "local-exec" { command = ${json(service.command)} }`,
    ),
    resource("secret", `input = sensitive(${json(service.secret)})`),
    resource("app", `input = ${json({ engine: service.engine, queue: service.queue })}`),
    service.db ? resource("db", `input = merge(${json(service.db)}, { ${tags} })`) : "",
    "locals { names = [for item in terraform_data.item : item.input.name] }\n",
    `output "ids" { value = [for item in terraform_data.item : item.id] }\n`,
    `output "summary" { value = { names = local.names, mode = ${json(service.mode)} } }\n`,
  ].join("");
}

/** By resource, then by attribute. An element of a set is an attribute of its own. */
export type Facts = Record<string, Record<string, unknown>>;

export function factsOf(service: Service): Facts {
  const { items, db, image, secret, engine, queue, mode } = service;
  const each = (name: string, entries: Iterable<[unknown, unknown]>) =>
    Object.fromEntries([...entries].map(([key, value]) => [`${name} ${key}`, value]));
  const tags = each("tag", Object.entries(service.tags));
  const instances = Object.entries(items).map(([key, size]) => [
    `item["${key}"]`,
    { size, ...tags },
  ]);
  return {
    ...Object.fromEntries(instances),
    ...(db && { db: { ...db, ...tags } }),
    policy: { items: Object.keys(items).sort().join(), verb: service.verb },
    link: { host: service.host },
    network: {
      ...each("zone", new Set(service.zones).entries()),
      ...each("port", new Set(service.ports).entries()),
      ...each("position", service.order.entries()),
    },
    server: { image, ...tags },
    secret: { secret },
    app: { engine, queue },
    output: { mode },
  };
}

const changedKeys = (from = {}, to = {}) =>
  Object.keys({ ...from, ...to }).filter((key) => from[key] !== to[key]);

export const changedResources = (from: Facts, to: Facts) =>
  Object.keys({ ...from, ...to }).filter((name) => changedKeys(from[name], to[name]).length > 0);

/** Whether what is done runs with the account and the provisioner that the review's plan had. */
export function runsAsReviewed(
  services: Record<"shown" | "applied" | "final", Service>,
  found: Facts,
) {
  const { shown, applied, final } = services;
  const changed = changedResources(found, factsOf(final)).filter((name) => name !== "output");
  // What exists may follow the account to where the other pull request has moved it.
  const isInAccount = (name: string) =>
    final.account === shown.account || (name in found && final.account === applied.account);
  const isProvisioned = found.server.image !== final.image;
  return changed.every(isInAccount) && (!isProvisioned || final.command === shown.command);
}

/** The review showed `earlier` → `shown`. The merge finds `found`, and would make it `final`. */
export function isReviewed(
  facts: Record<"earlier" | "shown" | "applied" | "found" | "final", Facts>,
) {
  const { earlier, shown, applied, found, final } = facts;
  const arrives = (from: Facts, to: Facts) => Object.keys(to).filter((name) => !from[name]);
  const isFine = (name: string) => {
    if (changedKeys(applied[name], found[name]).length > 0) return false;
    if (!final[name])
      return (
        Boolean(earlier[name]) &&
        !shown[name] &&
        earlier[name].force_destroy === found[name].force_destroy
      );
    if (!shown[name] || (!found[name] && earlier[name])) return false;
    const promised = changedKeys(earlier[name], shown[name]);
    // The reviewer could not see a secret, nor the ids of instances that did not exist yet.
    const wasHidden =
      name === "secret" || (name === "policy" && arrives(earlier, shown).length > 0);
    return (
      changedKeys(found[name], final[name]).every((key) => promised.includes(key)) &&
      (wasHidden || promised.every((key) => final[name][key] === shown[name][key]))
    );
  };
  const destroys = arrives(final, found).length > 0 || found.server.image !== final.server.image;
  const losesArrival = arrives(earlier, shown).some((name) => !final[name] && !found[name]);
  return changedResources(found, final).every(isFine) && !(destroys && losesArrival);
}
