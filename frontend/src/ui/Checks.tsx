import type { Check } from "@/bridge";
import { t } from "@/i18n";
import { Findings } from "./Findings";

/** Lists the gate's checks under the names that users know. */
export function Checks({ checks }: { checks: Check[] }) {
  const findings = checks.map((check) => ({ ...check, name: t.receipt.checkNames[check.name] }));
  return <Findings label={t.receipt.checks} findings={findings} />;
}
