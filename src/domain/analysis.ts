import { z } from "zod";
import { MEASURES, META_MODELS } from "./meta-methods.js";

export const MeasureSchema = z.enum(MEASURES);
export type Measure = z.infer<typeof MeasureSchema>;

export const MetaModelSchema = z.enum(META_MODELS);
export type MetaModel = z.infer<typeof MetaModelSchema>;

/** Leave-one-out refits once for each study, so the work grows with the square of their number. */
export const MAX_STUDIES = 5000;
const LARGEST = 1e12;

export const isRatio = (measure: string): boolean => ["RR", "OR", "HR"].includes(measure);
export const isRandomEffects = (model: string): boolean => model === "reml" || model === "dl";

const figure = z.number("must be a number").min(-LARGEST, "is too large").max(LARGEST, "is too large");
const spread = figure.min(0, "cannot be negative");
const count = spread.int("must be a whole number");
const armSize = (least: number) => count.min(least, `must be at least ${least}`);
const naming = { label: z.string("must be text"), group: z.string("must be text").optional() };

/** T is the treatment arm and C the control arm. */
export const CountsInputSchema = z
  .object({ ...naming, eventsT: count, nT: armSize(1), eventsC: count, nC: armSize(1) })
  .refine(({ eventsT, nT }) => eventsT <= nT, { path: ["eventsT"], error: "is more than the patients in that arm" })
  .refine(({ eventsC, nC }) => eventsC <= nC, { path: ["eventsC"], error: "is more than the patients in that arm" });
export type CountsInput = z.infer<typeof CountsInputSchema>;

export const MeansInputSchema = z
  .object({ ...naming, meanT: figure, sdT: spread, nT: armSize(2), meanC: figure, sdC: spread, nC: armSize(2) })
  .refine(({ sdT, sdC }) => sdT !== 0 || sdC !== 0, { path: ["sdT"], error: "cannot be 0 in both arms" });
export type MeansInput = z.infer<typeof MeansInputSchema>;

/** An effect with its 95% interval. A ratio is on its natural scale. */
export const EstimateInputSchema = z
  .object({ ...naming, estimate: figure, ciLow: figure, ciHigh: figure })
  .refine(({ ciLow, ciHigh }) => ciLow < ciHigh, { path: ["ciLow"], error: "must be below the upper limit" })
  .refine(({ estimate, ciLow, ciHigh }) => ciLow <= estimate && estimate <= ciHigh, {
    path: ["estimate"],
    error: "lies outside its own interval",
  });
export type EstimateInput = z.infer<typeof EstimateInputSchema>;

export const StudyInputSchema = z.union([CountsInputSchema, MeansInputSchema, EstimateInputSchema]);
export type StudyInput = z.infer<typeof StudyInputSchema>;

export const MetaOptionsSchema = z.object({
  measure: MeasureSchema.optional().describe("Default: RR for counts, MD for means, HR for estimates"),
  model: MetaModelSchema.optional().describe("Default: reml"),
  knappHartung: z.boolean().optional(),
  baselineRisk: z.number().gt(0).lt(1).optional().describe("The risk without treatment, for an absolute effect"),
});
export type MetaOptions = z.infer<typeof MetaOptionsSchema>;

const interval = { estimate: z.number(), ciLow: z.number(), ciHigh: z.number() };
const RangeSchema = z.object({ low: z.number(), high: z.number() });

/** Ratios are on their natural scale, and `se` is on the log scale. I2 is a percentage. */
export const AnalysisSchema = z.object({
  measure: z.string(),
  model: z.string(),
  k: z.number(),
  ...interval,
  se: z.number(),
  p: z.number(),
  tau2: z.number(),
  I2: z.number(),
  Q: z.number(),
});
export type Analysis = z.infer<typeof AnalysisSchema>;

const PooledSchema = AnalysisSchema.omit({ measure: true, model: true }).extend({ Qdf: z.number(), Qp: z.number() });
export type Pooled = z.infer<typeof PooledSchema>;

const placed = { ...naming, index: z.number().describe("Its place in the input, from 0"), input: StudyInputSchema };
const StudyEffectSchema = z.object({ ...placed, ...interval, se: z.number(), weight: z.number().describe("Percent") });
export type StudyEffect = z.infer<typeof StudyEffectSchema>;

/** `per1000` and its limits are the change in events among 1,000 patients: negative means fewer. Not rounded. */
export const AbsoluteEffectSchema = z.object({
  baselineRisk: z.number(),
  treatedRisk: z.number(),
  per1000: z.number(),
  ciLow: z.number(),
  ciHigh: z.number(),
});
export type AbsoluteEffect = z.infer<typeof AbsoluteEffectSchema>;

export const MetaResultSchema = AnalysisSchema.extend({
  measure: MeasureSchema,
  model: MetaModelSchema,
  ...PooledSchema.shape,
  knappHartung: z.boolean(),
  participants: z.number().optional().describe("In `studies`"),
  controlRisk: z.number().optional().describe("Events over patients in all control arms"),
  absolute: AbsoluteEffectSchema.optional(),
  tau2Interval: RangeSchema.optional(),
  prediction: RangeSchema.optional(),
  studies: z.array(StudyEffectSchema),
  excluded: z.array(z.object({ ...placed, reason: z.string() })),
  leaveOneOut: z.array(z.object({ omitted: z.string(), ...interval, se: z.number(), tau2: z.number() })),
  otherModels: z.array(z.object({ model: MetaModelSchema, ...interval })).default([]),
  subgroups: z.array(PooledSchema.extend({ group: z.string(), weight: z.number() })).optional(),
  subgroupTest: z.object({ Q: z.number(), df: z.number(), p: z.number() }).optional(),
  egger: z.object({ intercept: z.number(), se: z.number(), t: z.number(), df: z.number(), p: z.number() }).optional(),
  notes: z.array(z.string()).describe("Cautions, in plain words"),
});
export type MetaResult = z.infer<typeof MetaResultSchema>;
