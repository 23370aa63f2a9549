import type { Evidence } from "../../domain/evidence.js";
import type { HarmRow } from "../../domain/outcomes.js";
import { checkFinding } from "../check-finding.js";

/** A sentence as a row's source, if it passes the checks. */
export function checkedSource(record: Evidence, text: string): HarmRow["source"] | undefined {
  const checked = checkFinding({ text, support: [{ evidenceId: record.id, quote: text }] }, [record]);
  return "claim" in checked ? checked.claim.support[0] : undefined;
}
