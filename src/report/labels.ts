import { shortHash } from "../model/hash.ts";
import { type Report, shownPlan } from "../model/result.ts";

const COLORS = { "add-or-update": "1d76db", destroy: "d93f0b", "no-changes": "0e8a16" };
const LONGEST_LABEL = 50;
const LONGEST_KEY = LONGEST_LABEL - "/add-or-update".length;

/** tfcmt's labels. A destroy is labelled even when another stack failed. */
export function labelsFor({ key, results }: Report): {
  wanted?: { name: string; color: string };
  managed: string[];
} {
  const short =
    key.length > LONGEST_KEY
      ? `${[...key].slice(0, LONGEST_KEY - 7).join("")}-${shortHash(key, 6)}`
      : key;
  const named = (label: string): string => (key ? `${short}/${label}` : label);
  const plans = results.flatMap((result) => shownPlan(result) ?? []);
  const failed = results.some(({ status }) => status === "failed");
  const unfailed = plans.some((plan) => plan.hasChanges) ? "add-or-update" : "no-changes";
  const label = plans.some((plan) => plan.hasDestroy)
    ? "destroy"
    : failed || plans.length === 0
      ? undefined
      : unfailed;
  return {
    wanted: label && { name: named(label), color: COLORS[label] },
    managed: Object.keys(COLORS).map(named),
  };
}
