import { z } from "zod";

/** Names for one thing, any of which may match. The first is the user's own wording; empty if not asked about. */
const TermsSchema = z.array(z.string());

export const ConceptsSchema = z.object({
  intervention: TermsSchema.describe("The drug, procedure or exposure asked about"),
  condition: TermsSchema.describe("The disease or population"),
  outcome: TermsSchema,
  comparator: TermsSchema,
});
export type Concepts = z.infer<typeof ConceptsSchema>;

/** One search. Every concept that has terms is required; the planner leaves out those that it does not require. */
export type SearchConcepts = Concepts & { design?: "systematic-review" | "rct" };

/** The non-empty concepts, subject first: terms inside one are alternatives, and all of them must match. */
export function requiredTerms({ intervention, condition, outcome, comparator }: Concepts): string[][] {
  return [intervention, condition, outcome, comparator].filter((terms) => terms.length > 0);
}

export const UnderstandingSchema = ConceptsSchema.extend({
  kind: z.enum(["yes-no", "direction", "open"]).describe('"direction" asks higher, lower or the same'),
  asks: z
    .enum(["benefit", "harm", "safety", "increase", "decrease", "difference", "equivalence", "other"])
    .describe('What "yes" would mean: it helps, it harms, it is safe, the outcome rises, falls, differs, is the same'),
  planner: z.string().describe('Who read the question: "rules", or the name of a model'),
});
export type Understanding = z.infer<typeof UnderstandingSchema>;
