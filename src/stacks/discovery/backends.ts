import type { Block } from "../../hcl/hcl.ts";

/** How a type of backend is told where a state is. */
export interface BackendKind {
  /** Without these, init fails. */
  required: string[];
  /** These also name the state. */
  optional?: string[];
  /** Each part of the server's address: the settings and variables that give it, the first winning. */
  server?: Array<[string, ...string[]]>;
  /** Environment variables that stand in for settings. */
  variables?: Record<string, string>;
}

const BACKENDS = new Map(
  Object.entries<BackendKind>({
    azurerm: {
      required: ["storage_account_name", "container_name", "key"],
      server: [
        ["environment", "ARM_ENVIRONMENT"],
        ["metadata_host", "ARM_METADATA_HOSTNAME", "ARM_METADATA_HOST"],
      ],
    },
    cloud: {
      required: ["organization"],
      optional: ["workspaces.name"],
      server: [["hostname", "TF_CLOUD_HOSTNAME"]],
      variables: { organization: "TF_CLOUD_ORGANIZATION" },
    },
    consul: {
      required: ["path"],
      server: [
        ["address", "CONSUL_HTTP_ADDR"],
        ["datacenter"],
        ["CONSUL_NAMESPACE"],
        ["CONSUL_PARTITION"],
      ],
    },
    cos: { required: ["bucket"], optional: ["prefix", "key"], server: [["endpoint"], ["domain"]] },
    gcs: {
      required: ["bucket"],
      optional: ["prefix"],
      server: [
        [
          "storage_custom_endpoint",
          "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
          "GOOGLE_STORAGE_CUSTOM_ENDPOINT",
        ],
      ],
    },
    http: { required: ["address"], variables: { address: "TF_HTTP_ADDRESS" } },
    kubernetes: {
      required: ["secret_suffix"],
      optional: ["namespace"],
      server: [
        ["host", "KUBE_HOST"],
        ["config_path", "KUBE_CONFIG_PATH", "config_paths", "KUBE_CONFIG_PATHS"],
        ["config_context", "KUBE_CTX"],
        ["config_context_cluster", "KUBE_CTX_CLUSTER"],
      ],
      variables: { namespace: "KUBE_NAMESPACE" },
    },
    local: { required: [], optional: ["path"] },
    oci: { required: ["namespace", "bucket"], optional: ["key"], server: [["region"]] },
    oss: { required: ["bucket"], optional: ["prefix", "key"], server: [["endpoint"]] },
    pg: {
      required: ["conn_str"],
      optional: ["schema_name", "table_name"],
      variables: {
        conn_str: "PG_CONN_STR",
        schema_name: "PG_SCHEMA_NAME",
        table_name: "PG_TABLE_NAME",
      },
    },
    remote: {
      required: ["organization"],
      optional: ["workspaces.name", "workspaces.prefix"],
      server: [["hostname"]],
    },
    s3: {
      required: ["bucket", "key"],
      server: [
        ["endpoints.s3", "endpoint", "AWS_ENDPOINT_URL_S3", "AWS_S3_ENDPOINT", "AWS_ENDPOINT_URL"],
      ],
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
