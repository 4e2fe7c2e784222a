/** A number too long for a double is kept as a string of its digits. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type AttributePath = ReadonlyArray<string | number>;

/**
 * Two values with Terraform's marks, each of which is `true`, or a sparse tree with `true` at the
 * marked paths.
 */
export interface ValueChange {
  before: Json;
  after: Json;
  afterUnknown: Json;
  beforeSensitive: Json;
  afterSensitive: Json;
}

/**
 * `move` and `import` are those that change nothing else. `other` is an action that tfpr does not
 * know.
 */
export type ChangeKind =
  "create" | "update" | "delete" | "replace" | "forget" | "move" | "import" | "other";

export interface ResourceChange extends ValueChange {
  address: string;
  /** The key of a deposed object, which shares its address with the current one. */
  deposed?: string;
  type: string;
  kind: ChangeKind;
  /** As Terraform lists them. */
  actions: string[];
  /** Terraform's `action_reason`. */
  reason?: string;
  previousAddress?: string;
  /** The id, or the identity as JSON, of an object being imported. */
  importId?: string;
  replacePaths: AttributePath[];
  /** Only for drift: the expressions of its block, as the plan JSON has them. */
  expressions?: Json;
  /** Several, when the plan does not say which one it uses. */
  providerConfigs: ProviderConfig[];
  code?: ChangeCode;
}

/** Where a `provider` block is, or would be. */
export interface ProviderConfig {
  /** Such as `module.app`. Empty for the root. */
  module: string;
  name: string;
  alias?: string;
  source?: string;
}

/** Fingerprints of the code that a change runs with, and that no plan shows. */
export interface ChangeCode {
  providers?: string[];
  /** Of the provisioners that run when the object is created. */
  onCreate?: string;
  onDestroy?: string;
}

/** The hashes of how a module from outside the repository is called, and of what init fetched. */
export interface RemoteModule {
  call: string;
  code: string;
}

/** Fingerprints of a stack's code, whatever the plan does. */
export interface StackCode {
  providers: string[];
  /** By address. A unit's source has the empty one. */
  modules: Record<string, RemoteModule>;
  behind(address: string, attribute: string): AttributeCode;
}

/** The code that makes the value of a resource's attribute. */
export interface AttributeCode {
  /** Unset when the code leaves the value to the provider. */
  hash?: string;
  /** The addresses of the remote modules that have a part in it. */
  modules: string[];
}

export interface OutputChange extends ValueChange {
  name: string;
  actions: string[];
  /** The code marks it sensitive. Terraform marks both sides of the change if either is. */
  isSensitive: boolean;
  sources: OutputSources;
}

/** What an output's value is made from. */
export interface OutputSources {
  /** Addresses without instance keys. */
  resources: string[];
  /** It uses a local, which the plan JSON does not describe. */
  hasLocals: boolean;
  /** It uses a variable of the root, or a data source. */
  hasInputs: boolean;
}

/** An action that the apply will invoke; `after` is its configuration. */
export interface Invocation extends ValueChange {
  address: string;
  /** The address of the resource that triggers it. */
  trigger?: string;
  /** Such as `BeforeUpdate`. */
  event?: string;
  providerConfigs: ProviderConfig[];
  code?: ChangeCode;
}

/**
 * A replace counts only as `replace`; a moved or imported resource that also changes counts twice.
 */
export interface Counts {
  create: number;
  update: number;
  delete: number;
  replace: number;
  import: number;
  move: number;
  forget: number;
}

/** Values are in clear: whatever shows them must mask them. */
export interface Plan {
  /** Managed resources only, without those that stay as they are. */
  changes: ResourceChange[];
  outputs: OutputChange[];
  invocations: Invocation[];
  /** Terraform's `resource_drift`, noise included. */
  drift: ResourceChange[];
  counts: Counts;
  /** Applying it would do something. For a refresh-only plan, adopting drift counts. */
  hasChanges: boolean;
  /** It deletes an object, alone or as half of a replace. */
  hasDestroy: boolean;
  /** The managed resources of the state that it starts from. */
  stateAddresses: ReadonlySet<string>;
  marked: MarkedText[];
  /** When it was made, in milliseconds. */
  madeAt?: number;
  providerConfigs: ProviderConfig[];
  /** Unset until the stack's files have been read. */
  code?: StackCode;
}

/** A part of a value that Terraform marks sensitive. */
export interface MarkedText {
  value: string;
  /** What holds it, such as `aws_ssm_parameter.name.value`. Unset for a variable. */
  attribute?: string;
  /** It is a key of the value, and not a leaf. */
  isKey?: boolean;
}

/** Text to mask. */
export type Secret = string | MarkedText;

/** Terraform counts what it is about to import as part of the state that a plan starts from. */
export function startsFromNothing({ stateAddresses, changes }: Plan): boolean {
  const importing = changes.filter(({ importId }) => importId !== undefined);
  if (stateAddresses.size > importing.length) return false;
  const addresses = new Set(importing.map(({ address }) => address));
  return [...stateAddresses].every((address) => addresses.has(address));
}
