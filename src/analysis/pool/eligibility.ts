import { appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import { focusOn, passagesOf } from "../../judges/builtin/focus.js";
import { howUnlike } from "../../judges/builtin/likeness.js";
import type { Question } from "../../judges/builtin/question.js";
import type { WeighedStudy } from "../../judges/builtin/weigh.js";

/** A trial on the question's topic. */
export type Trial = {
  study: WeighedStudy;
  /** The records that may give its figures. */
  reports: Evidence[];
  /** Why it can never be pooled for this question. */
  barred?: string;
  /** A design whose plain counts look more precise than they are. */
  design?: "cluster" | "crossover";
};

const CLUSTER =
  /\bcluster(?:ed)?[- ,]+(?:\w+[- ,]+){0,2}?(?:randomi[sz]|RCT|controlled trial)|\bcluster (?:trial|design|cross-?over)|\bstepped[- ]wedge|\b(?:group|community)[- ]randomi[sz]ed (?:\w+ )?trial(?<!parallel[- ]group.{0,30})/i;
const UNITS = "(?:clusters|villages|schools|practices|clinics|wards|communities|households|hospitals|nursing homes)";
const UNITS_RANDOMISED = new RegExp(
  String.raw`(?<!\b(?:in|at|from|across|of) (?:\S+ ){0,4})\b${UNITS} were (?:then )?(?:randomi[sz]ed|randomly)|\b(?:randomi[sz]ed|randomly (?:assigned|allocated)) \d+ (?:[a-z]+ ){0,2}(?<!\b(?:in|at|from) )${UNITS}\b|\bunit of randomi[sz]ation\b`,
  "i",
);
const CROSSOVER =
  /\bcross[- ]?over(?:,? [\w-]+){0,4}?,? (?:trials?|stud(?:y|ies)|design|fashion|comparison|RCT)\b|\bsplit[- ](?:mouth|face|body)\b/i;
const PART_OF_A_TRIAL = /\b(?:sub-?groups?|subset|sub-?study|post[- ]hoc)\b/i;
const SEVERAL_TRIALS =
  /\b(?:pooled|integrated|combined) (?:\w+ )?(?:analys[ie]s|data|results)\b|\b(?:two|three|four|five|[2-9]) (?:[\w-]+,? ){0,5}(?:trials|studies)\b/i;

const wordsOf = (record: Evidence): string =>
  passagesOf(record)
    .filter(({ role, appended }) => role !== "background" && !appended)
    .map(({ text }) => text)
    .concat(record.registration?.officialTitle ?? [], record.keywords ?? [])
    .join("\n");

function designOf(records: readonly Evidence[]): Trial["design"] {
  const text = records.map(wordsOf).join("\n");
  if (CLUSTER.test(text.replace(/\bcluster headaches?/gi, "")) || UNITS_RANDOMISED.test(text)) return "cluster";
  return CROSSOVER.test(text) ? "crossover" : undefined;
}

/** Why one record's figures would not be those of the whole trial on the question's comparison. */
function objectionTo(record: Evidence, question: Question, keepsNarrower: boolean): string | undefined {
  const { title } = record.citation;
  if (PART_OF_A_TRIAL.test(title)) return "an analysis of part of a trial";
  if (SEVERAL_TRIALS.test(title)) return "a joint analysis of several trials";
  const unlike = howUnlike(record, focusOn(record, question), "");
  if (unlike === "co-intervention") return "given with another treatment";
  return unlike === "population" && !keepsNarrower ? "a narrower group of patients" : undefined;
}

/** The trials among the studies, whether or not the judge counted them or could read their wording. */
export function trialsAmong(studies: readonly WeighedStudy[], question: Question): Trial[] {
  const keepsNarrower = !studies.some(({ setAside, unlike }) => setAside === "unlike" && unlike === "population");
  return studies.flatMap((study): Trial[] => {
    if (study.excluded === "off-topic") return [];
    // A platform trial's papers on other drugs share its number.
    const onTopic = study.records.filter((record) => record === study.record || focusOn(record, question).onTopic);
    const reporting = onTopic.filter(({ registration }) => !registration || registration.hasResults);
    const ofDesign = (design: string) => reporting.filter((record) => appraiseRecord(record).design === design);
    const randomised = ofDesign("rct");
    const barred = (reason: string): Trial[] => [{ study, reports: [], barred: reason }];
    if (randomised.length === 0) {
      if (isPreclinical(study.appraisal) && /\brandom/i.test(study.record.content)) return barred("not in people");
      return ofDesign("non-randomized").length > 0 ? barred("not randomised") : [];
    }
    if (onTopic.some(({ retracted }) => retracted)) return barred("retracted");
    if (randomised.some((record) => appraiseRecord(record).subjects !== "people")) return barred("not in people");
    if (onTopic.some(({ registration }) => registration?.allocation === "NON_RANDOMIZED"))
      return barred("not randomised");
    const objections = randomised.map((record) => objectionTo(record, question, keepsNarrower));
    const reports = randomised.filter((_, at) => !objections[at]);
    return reports.length > 0 ? [{ study, reports, design: designOf(onTopic) }] : barred(objections[0] ?? "");
  });
}

/** Whether the question asks for a treatment's effect, so that pooling trials could answer it. */
export const canBePooled = ({ kind, asks, intervention }: Question): boolean =>
  intervention.length > 0 && (kind === "direction" || (kind === "yes-no" && asks !== "other"));
