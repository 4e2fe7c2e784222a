import { CHECKOV } from "./checkov.ts";
import type { Scanner } from "./scanner.ts";
import { TRIVY } from "./trivy.ts";

/** The scanners that `checks` knows by name, which is also their program's. */
export const SCANNERS: Record<string, Scanner> = { checkov: CHECKOV, trivy: TRIVY };
