import { z } from "zod";
import type { Evidence } from "../../domain/evidence.js";
import { type Claim, ClaimSchema } from "../../domain/report.js";
import { findPassage, type Passage } from "./quotes.js";

export type Verification = { verified: boolean; reason?: string };

/** Checks a claim against its quotes, and the quotes against their sources. `reason` says what to mend. */
export function verifyClaim(claim: Claim, evidence: readonly Evidence[]): Verification {
  if (!ClaimSchema.safeParse(claim).success || !z.array(z.unknown()).safeParse(evidence).success) {
    return { verified: false, reason: "A claim needs a text and a list of support, each an evidenceId and a quote." };
  }
  if (claim.support.length === 0) return { verified: false, reason: "The claim has no support. Add a quote." };
  for (const support of claim.support) {
    const passage: Passage | { reason: string } = findPassage(support, evidence);
    if ("reason" in passage) return { verified: false, reason: passage.reason };
  }
  return { verified: true };
}
