import { RULES } from "../advice/rules.ts";
import type { Vocabulary } from "../model/settings.ts";
import { SCANNERS } from "../tools/scanners.ts";

export const VOCABULARY: Vocabulary = { adviceRules: Object.keys(RULES), scanners: Object.keys(SCANNERS) };
