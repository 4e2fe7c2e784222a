import type { Block } from "../../hcl/hcl.ts";

/** How a type of backend is told where a state is. */
export interface BackendKind {
  /** Without these, init fails. */
  required: string[];
  /** These also name the state. */
  optional?: string[];
  /** These choose the server, so states that differ in one may be distinct. */
  server?: string[];
  /** Environment variables that stand in for settings. */
  variables?: Record<string, string>;
  /** Environment variables that choose the server. */
  serverVariables?: RegExp;
}

const BACKENDS = new Map(
  Object.entries<BackendKind>({
    azurerm: {
      required: ["storage_account_name", "container_name", "key"],
      server: ["environment", "metadata_host"],
      serverVariables: /^ARM_(ENVIRONMENT|METADATA_HOST)/,
    },
    cloud: {
      required: ["organization"],
      optional: ["workspaces.name"],
      server: ["hostname"],
      variables: { organization: "TF_CLOUD_ORGANIZATION", hostname: "TF_CLOUD_HOSTNAME" },
    },
    consul: {
      required: ["path"],
      server: ["address", "datacenter"],
      variables: { address: "CONSUL_HTTP_ADDR" },
      serverVariables: /^CONSUL_(NAMESPACE|PARTITION)$/,
    },
    cos: { required: ["bucket"], optional: ["prefix", "key"], server: ["endpoint", "domain"] },
    gcs: {
      required: ["bucket"],
      optional: ["prefix"],
      server: ["storage_custom_endpoint"],
      serverVariables: /^GOOGLE_.*STORAGE_CUSTOM_ENDPOINT$/,
    },
    http: { required: ["address"], variables: { address: "TF_HTTP_ADDRESS" } },
    kubernetes: {
      required: ["secret_suffix"],
      optional: ["namespace"],
      server: ["host", "config_path", "config_paths", "config_context", "config_context_cluster"],
      variables: { namespace: "KUBE_NAMESPACE" },
      serverVariables: /^KUBE_(HOST|CTX|CONFIG)/,
    },
    local: { required: [], optional: ["path"] },
    oci: { required: ["namespace", "bucket"], optional: ["key"], server: ["region"] },
    oss: { required: ["bucket"], optional: ["prefix", "key"], server: ["endpoint"] },
    pg: {
      required: ["conn_str"],
      optional: ["schema_name", "table_name"],
      variables: {
        conn_str: "PG_CONN_STR",
        schema_name: "PG_SCHEMA_NAME",
        table_name: "PG_TABLE_NAME",
      },
      serverVariables: /^PG(HOST|PORT|DATABASE|USER|SERVICE)/,
    },
    remote: {
      required: ["organization"],
      optional: ["workspaces.name", "workspaces.prefix"],
      server: ["hostname"],
    },
    s3: {
      required: ["bucket", "key"],
      server: ["endpoint", "endpoints.s3"],
      serverVariables: /^AWS_(ENDPOINT_URL(_S3)?|S3_ENDPOINT)$/,
    },
  }),
);

export const BACKEND_TYPES = [...BACKENDS.keys()];

export function backendType(backend: Block | undefined): string {
  return backend?.type === "cloud" ? "cloud" : (backend?.labels[0] ?? "local");
}

export function backendKind(type: string): BackendKind {
  return BACKENDS.get(type) ?? { required: [] };
}

/** The settings that name a state. */
export function locatingKeys(type: string): string[] {
  const { required, optional = [] } = backendKind(type);
  return [...required, ...optional];
}

export function isEmptyBlock(backend: Block): boolean {
  return !backend.isBroken && backend.attributes.size + backend.blocks.length === 0;
}

/** Whether the block leaves the state's location to `-backend-config`. */
export function isPartial(backend: Block): boolean {
  const isUnset = (key: string): boolean => /^(""|null|)$/.test(backend.attributes.get(key) ?? "");
  return isEmptyBlock(backend) || backendKind(backendType(backend)).required.some(isUnset);
}
