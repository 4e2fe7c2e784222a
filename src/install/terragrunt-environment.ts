import type { Environment } from "../model/settings.ts";

/** These would make one run of other units, in another place, or past tfpr's own Terraform. */
const DROPPED =
  /^(TG|TERRAGRUNT)_(ALL|GRAPH|FILTER.*|QUEUE_.*|CONFIG|WORKING_DIR|DOWNLOAD(_DIR)?|TF_?PATH|(NO_)?AUTO_INIT|PROVIDER_CACHE.*|TELEMETRY.*|CTX_.*|LOG_(CUSTOM_)?FORMAT|LOG_DISABLE|JSON_LOG|HCLFMT.*|FORMAT|WRITE|(RENDER_)?(WITH_)?METADATA|CHECK|DIFF|FILE)$/;

/** What Terragrunt gets of a stack's environment. */
export function terragruntEnvironment(env: Environment): Environment {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !DROPPED.test(name))),
    TG_NON_INTERACTIVE: "true",
    TG_NO_COLOR: "true",
    TG_NO_TIPS: "true",
    TG_LOG_CUSTOM_FORMAT: "%msg",
    TG_TF_FORWARD_STDOUT: "true",
    TG_TELEMETRY_TRACE_EXPORTER: "none",
    TG_TELEMETRY_METRIC_EXPORTER: "none",
    // tfpr shares providers between stacks itself.
    TG_NO_AUTO_PROVIDER_CACHE_DIR: "true",
    // Only `output -json` tells tfpr which outputs are sensitive, and which exist.
    TG_NO_DEPENDENCY_FETCH_OUTPUT_FROM_STATE: "true",
  };
}
