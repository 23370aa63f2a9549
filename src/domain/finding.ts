import { z } from "zod";

export const ClaimSchema = z.object({
  text: z.string(),
  support: z.array(z.object({ evidenceId: z.string(), quote: z.string() })),
});
export type Claim = z.infer<typeof ClaimSchema>;

/** How a finding bears on the question as asked. */
export const StanceSchema = z.enum(["yes", "no", "higher", "lower", "no-difference", "uncertain"]);
export type Stance = z.infer<typeof StanceSchema>;

export const FindingSchema = ClaimSchema.extend({
  support: z.array(
    ClaimSchema.shape.support.element.extend({
      location: z.string().optional().describe("The page or section, for a quote from a full text"),
    }),
  ),
  stance: StanceSchema.optional().describe("Absent for an open question and for context"),
  theme: z.string().optional().describe("The heading for a finding without a stance"),
});
export type Finding = z.infer<typeof FindingSchema>;

export const RejectedClaimSchema = z.object({ text: z.string(), reason: z.string() });
export type RejectedClaim = z.infer<typeof RejectedClaimSchema>;
