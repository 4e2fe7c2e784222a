import { RULES } from "../advice/rules.ts";
import { SCANNERS } from "../checks/scanners.ts";
import type { Vocabulary } from "../model/settings.ts";

export const VOCABULARY: Vocabulary = {
  adviceRules: Object.keys(RULES),
  scanners: Object.keys(SCANNERS),
};
