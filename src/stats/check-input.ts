import {
  CountsInputSchema,
  EstimateInputSchema,
  isRandomEffects,
  isRatio,
  MAX_STUDIES,
  MeansInputSchema,
  type Measure,
  type MetaOptions,
  MetaOptionsSchema,
  type StudyInput,
} from "../domain/analysis.js";
import { InputError } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import { effectOf } from "./effects.js";
import type { Method } from "./fit.js";

/** The first measure of each kind is its default. */
const KINDS = {
  counts: { name: "event counts", schema: CountsInputSchema, measures: ["RR", "OR", "RD"] },
  means: { name: "means", schema: MeansInputSchema, measures: ["MD", "SMD"] },
  estimates: { name: "estimates", schema: EstimateInputSchema, measures: ["HR", "RR", "OR", "RD", "MD", "SMD"] },
} as const;
type Kind = (typeof KINDS)[keyof typeof KINDS];

/** Outside these, squared weights overflow. */
const VARIANCES = { least: 1e-60, most: 1e60 };

/** A study that cannot be used. A caller that knows where it came from can name the place from these fields. */
export class StudyError extends InputError {
  constructor(
    readonly index: number,
    readonly field: string,
    readonly fault: string,
    label?: string,
  ) {
    super(`Study ${index + 1}${label ? ` ("${label}")` : ""}: ${field} ${fault}.`);
  }
}

function kindOf(study: StudyInput | undefined): Kind {
  const has = (...fields: string[]): boolean => fields.some((field) => field in Object(study));
  if (has("eventsT", "eventsC")) return KINDS.counts;
  return has("meanT", "meanC") ? KINDS.means : KINDS.estimates;
}

/** Throws an `InputError` unless the studies and options make one analysis. */
export function checkInput(
  studies: readonly StudyInput[],
  options: MetaOptions,
): { inputs: StudyInput[]; method: Method } {
  if (!Array.isArray(studies) || studies.length === 0) throw new InputError("There are no studies to pool.");
  if (studies.length > MAX_STUDIES) {
    throw new InputError(`There are more than ${formatCount(MAX_STUDIES)} studies. Pool fewer at a time.`);
  }
  const kind = kindOf(studies[0]);
  const method = chooseMethod(kind, options);
  const inputs = studies.map((study, index) => checkStudy(study, index, kind, method.measure));
  const ungrouped = inputs.findIndex(({ group }) => group === undefined);
  if (ungrouped >= 0 && inputs.some(({ group }) => group !== undefined)) {
    throw new StudyError(ungrouped, "group", "is missing, though other studies have one", inputs[ungrouped]?.label);
  }
  return { inputs, method };
}

function chooseMethod(kind: Kind, options: MetaOptions): Method {
  const { data, error } = MetaOptionsSchema.safeParse(options);
  if (error) throw new InputError(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
  const { model = "reml", knappHartung = false, measure = model === "peto" ? "OR" : kind.measures[0] } = data;
  if ((model === "mh" || model === "peto") && kind !== KINDS.counts) {
    throw new InputError(`The ${model} model needs event counts, and these are ${kind.name}. Use reml, dl or common.`);
  }
  if (!kind.measures.some((allowed) => allowed === measure)) {
    throw new InputError(`${measure} cannot be computed from ${kind.name}. Use ${kind.measures.join(" or ")}.`);
  }
  if (model === "peto" && measure !== "OR") throw new InputError(`The peto model gives an OR. For ${measure}, use mh.`);
  if (knappHartung && !isRandomEffects(model)) {
    throw new InputError(`Knapp-Hartung adjusts a random-effects model, which ${model} is not. Use reml or dl.`);
  }
  return { measure, model, knappHartung };
}

function checkStudy(study: StudyInput, index: number, kind: Kind, measure: Measure): StudyInput {
  const refuse = (field: string, fault: string) => new StudyError(index, field, fault, study?.label);
  if (kindOf(study) !== kind) throw refuse("its figures", `must be ${kind.name}, like those of the first study`);
  const { data, error } = kind.schema.safeParse(study);
  if (error) throw refuse(String(error.issues[0]?.path[0] ?? "it"), error.issues[0]?.message ?? "is not a study");
  if ("ciLow" in data && isRatio(measure) && data.ciLow <= 0) {
    throw refuse(
      "ciLow",
      `must be above 0 for a ratio (${measure}); for differences, set the measure to MD, SMD or RD`,
    );
  }
  if ("ciLow" in data && measure === "RD" && Math.abs(data.estimate) > 1) {
    throw refuse("estimate", "must be a proportion for RD, such as 0.05 for 5%");
  }
  const { y, v } = effectOf(data, measure);
  if (!Number.isFinite(y) || !(v > VARIANCES.least && v < VARIANCES.most)) {
    throw refuse("its figures", "give a variance too small or too large to compute with");
  }
  return data;
}
