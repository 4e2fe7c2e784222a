import type { Drift } from "../review/drift.ts";
import type { RecordOptions } from "../review/effects.ts";
import type { DriftMarker } from "../review/marker.ts";
import { isFormat1Fingerprint } from "./record-1-form.ts";

/** An issue's fingerprint in today's format, as far as it takes to tell whether the drift changed. */
export function upgradeFingerprint(
  { format, fingerprint }: DriftMarker,
  drift: Drift,
  options: RecordOptions,
): string {
  const { plan } = drift.result;
  const isSame = format === 1 && plan && isFormat1Fingerprint(fingerprint, plan, options);
  return isSame ? drift.fingerprint : fingerprint;
}
