import { z } from "zod";

export const LedgerSchema = z.object({
  facts: z.array(z.string()),
  openQuestions: z.array(z.string()),
  plan: z.array(z.string()),
});
export type Ledger = z.infer<typeof LedgerSchema>;

export const TeamRoundSchema = z.object({
  round: z.number(),
  agent: z.string(),
  instruction: z.string(),
  outcome: z.string(),
  progressed: z.boolean().describe("As code measured it"),
});
export type TeamRound = z.infer<typeof TeamRoundSchema>;

export const LinkSchema = z.object({
  from: z.string(),
  relation: z.string(),
  to: z.string(),
  conjecture: z.boolean(),
  support: z.object({ evidenceId: z.string(), quote: z.string() }).optional().describe("Absent for a conjecture"),
});
export type Link = z.infer<typeof LinkSchema>;

export const HypothesisSchema = z.object({
  drug: z.string(),
  target: z.string(),
  pathway: z.string(),
  effect: z.string(),
  evidenceIds: z.array(z.string()).describe("The records that its links cite"),
  links: z.array(LinkSchema),
  refutingSearches: z.array(
    z.object({
      query: z.string(),
      found: z.number().nullable().describe("Null if no source answered"),
      evidenceIds: z.array(z.string()).describe("The first records found"),
    }),
  ),
});
export type Hypothesis = z.infer<typeof HypothesisSchema>;

export const TeamLogSchema = z.object({
  ledger: LedgerSchema,
  rounds: z.array(TeamRoundSchema),
  resets: z.number(),
  hypotheses: z.array(HypothesisSchema),
  analysisTask: z.string().optional(),
});
export type TeamLog = z.infer<typeof TeamLogSchema>;

export const TeamRunSchema = z.object({
  team: TeamLogSchema.optional().describe("Magentic mode's working notes: a model's unchecked words, never findings"),
});

export const TeamReportSchema = z.object({ hypotheses: z.array(HypothesisSchema).optional() });
