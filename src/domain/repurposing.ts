import { z } from "zod";
import { RatingSchema } from "./certainty.js";
import { FindingSchema } from "./finding.js";
import type { SearchOptions } from "./search.js";
import { TrialRowSchema } from "./trial-report.js";

export const NamedSchema = z.object({ id: z.string(), name: z.string() });
export type Named = z.infer<typeof NamedSchema>;

export const AssociationSchema = z.object({
  id: z.string(),
  symbol: z.string(),
  evidence: z.record(z.string(), z.number()).describe("From 0 to 1, by kind, such as genetic_association"),
});
export type Association = z.infer<typeof AssociationSchema>;

export const DiseaseTargetsSchema = NamedSchema.extend({ count: z.number(), targets: z.array(AssociationSchema) });
export type DiseaseTargets = z.infer<typeof DiseaseTargetsSchema>;

export const ListedDrugSchema = NamedSchema.extend({
  stage: z.string().describe("The furthest reached, such as PHASE_2. It says nothing of success"),
  stopped: z.array(z.object({ id: z.string(), status: z.string(), whyStopped: z.string().optional() })),
});
export type ListedDrug = z.infer<typeof ListedDrugSchema>;

export const DrugProfileSchema = NamedSchema.extend({
  stage: z.string().describe("The furthest reached in any disease"),
  synonyms: z.array(z.string()),
  mechanisms: z.array(z.object({ text: z.string(), action: z.string().optional(), targets: z.array(NamedSchema) })),
  indications: z.array(NamedSchema.extend({ stage: z.string() })),
});
export type DrugProfile = z.infer<typeof DrugProfileSchema>;

export const ChangeSchema = z.enum(["lower", "raise"]);
export type Change = z.infer<typeof ChangeSchema>;

/** One piece of human genetic evidence, and what it says a drug should do to the target. */
export const GeneticPointerSchema = z.object({ targetId: z.string(), wanted: ChangeSchema });
export type GeneticPointer = z.infer<typeof GeneticPointerSchema>;

/** A database of diseases, targets and drugs. An unknown id gives null or an empty list; failure is a `SearchError`. */
export interface DrugTargetSource {
  find(text: string, kind: "disease" | "drug", options?: SearchOptions): Promise<Named[]>;
  targetsOf(diseaseId: string, options?: SearchOptions): Promise<DiseaseTargets | null>;
  drugsTriedIn(diseaseId: string, options?: SearchOptions): Promise<ListedDrug[]>;
  drugsActingOn(targetId: string, options?: SearchOptions): Promise<ListedDrug[]>;
  profileOf(drugId: string, options?: SearchOptions): Promise<DrugProfile | null>;
  geneticPointers(diseaseId: string, targetIds: readonly string[], options?: SearchOptions): Promise<GeneticPointer[]>;
}

const TargetSchema = AssociationSchema.extend({
  score: z.number().describe("From 0 to 1, without the evidence that comes from known drugs"),
  pointers: z.array(ChangeSchema).describe("What each piece of genetic evidence says a drug should do"),
});
export type Target = z.infer<typeof TargetSchema>;

const LeadSchema = z.object({
  name: z.string(),
  aliases: z.array(z.string()),
  chemblId: z.string().optional(),
  stageAnywhere: z.string().optional(),
  stageHere: z.string().optional().describe("Absent if the database does not list it for this disease"),
  approvedFor: z.array(z.string()).optional().describe("Absent if that is not known"),
  actions: z.array(z.object({ target: z.string(), text: z.string().optional(), action: z.string().optional() })),
  stopped: ListedDrugSchema.shape.stopped,
});
/** A drug that is worth looking into, before any study of it is read. */
export type Lead = z.infer<typeof LeadSchema>;

const LandscapeSchema = z.object({
  disease: z.object({ id: z.string().optional(), names: z.array(z.string()).describe("The main one first") }),
  basis: z.enum(["open-targets", "literature"]),
  targets: z.array(TargetSchema).describe("Best first"),
  leads: z.array(LeadSchema),
  passedOver: z.array(z.string()).describe("Drugs that were found and not looked into"),
  searched: z.array(z.string()).describe("Leads for which a search of the literature worked"),
});
export type Landscape = z.infer<typeof LandscapeSchema>;

export const RepurposingRunSchema = z.object({ repurposing: LandscapeSchema.optional() });

export const StopCauseSchema = z.enum(["futility", "safety", "benefit", "unrelated", "unknown"]);
export type StopCause = z.infer<typeof StopCauseSchema>;

export const DirectionSchema = z.enum(["right", "wrong", "unknown"]);
export type Direction = z.infer<typeof DirectionSchema>;

const ScoreSchema = z.number().min(0).max(10);

export const CandidateSchema = z.object({
  drug: z.string(),
  targets: z.array(z.string()).describe("Gene symbols, the best linked to the disease first"),
  evidenceIds: z.array(z.string()),
  chemblId: z.string().optional(),
  group: z.enum(["untried", "tried", "approved"]).describe("In this disease"),
  stage: z.string().describe("In this disease, in words"),
  approvedFor: z.array(z.string()).nullable().describe("Null if that is not known"),
  development: z.string().describe("What it is approved for or how far it has come, in words"),
  chain: z.array(z.string()).describe("From the drug to the disease; empty if no link is known"),
  direction: DirectionSchema,
  directionReason: z.string(),
  mechanismScore: ScoreSchema,
  mechanismReasoning: z.string(),
  outcome: z.enum(["benefit", "conflicting", "inconclusive", "no-results", "failed", "safety-stop"]),
  rating: RatingSchema.optional(),
  clinicalScore: ScoreSchema,
  clinicalReasoning: z.string(),
  priority: z.number().describe("Orders candidates that are alike in having failed or not"),
  evidenceFor: z.array(FindingSchema),
  evidenceAgainst: z.array(FindingSchema),
  otherEvidence: z.array(FindingSchema).describe("Inconclusive, laboratory and genetic findings"),
  stoppedTrials: z.array(ListedDrugSchema.shape.stopped.element.extend({ cause: StopCauseSchema })),
  trials: z.array(TrialRowSchema),
});
export type Candidate = z.infer<typeof CandidateSchema>;

export const RepurposingReportSchema = z.object({
  candidates: z.array(CandidateSchema).optional().describe("Best first; drugs approved for the disease come last"),
});
