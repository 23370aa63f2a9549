import type { Certainty, Concern } from "../../domain/certainty.js";
import type { Pool } from "../../domain/pool.js";
import { countOf, formatCount } from "../../text/phrases.js";
import type { Unlike } from "../builtin/likeness.js";
import { ENOUGH_PARTICIPANTS, holdsImportantEffect, sideOfRatio } from "../builtin/precision.js";
import type { Question } from "../builtin/question.js";
import { dissentingReviews, type Weighing } from "../builtin/weigh.js";
import type { Body } from "./body.js";

/** Registered trials on the question that are overdue with no results found, and their actual enrolment. */
export type MissingResults = { trials: number; patients: number };

const MOST = 0.5;
const VERY_FEW_PARTICIPANTS = 100;
const DISSENT = 0.2;
const HIGH_I2 = 60;
/** Missing patients count once they are this share of all who are known of. */
const MISSING_SHARE = 0.2;
/** A significant result from fewer events than this often does not last. */
const FEW_EVENTS = 100;
const EGGER_ALPHA = 0.1;
// Knowing who got what cannot change these.
const OBJECTIVE = /\b(?:mortality|deaths?|surviv\w+)\b/i;

const lower = (domain: Concern["domain"], reason: string, levels = 1): Concern => ({ domain, levels, reason });

export function riskOfBias({ review, share }: Body, question: Question, rated?: Certainty): Concern | undefined {
  if (review?.notes.biased && rated !== "high") return lower("risk-of-bias", "the review finds flaws in its studies");
  if (share(({ appraisal }) => appraisal.blinding === "open") > MOST && !OBJECTIVE.test(question.outcome[0] ?? ""))
    return lower("risk-of-bias", "most of the evidence is from trials that were not blinded");
  if (share(({ appraisal }) => appraisal.preprint) > MOST)
    return lower("risk-of-bias", "most of the evidence has not been peer reviewed");
  if (share(({ record }) => Boolean(record.notices?.some(({ kind }) => kind === "expression-of-concern"))) > DISSENT)
    return lower("risk-of-bias", "a study that weighs much is under an expression of concern");
  const assessed = review && (review.notes.sound || rated) && share(({ record }) => record === review.record) > MOST;
  return assessed
    ? undefined
    : { domain: "risk-of-bias", levels: 0, atMost: "moderate", reason: "it could not be assessed from what was read" };
}

export const isHeterogeneous = ({ I2 }: Pool): boolean => I2 >= HIGH_I2;

export function inconsistency({ review, share }: Body, weighing: Weighing): Concern | undefined {
  const { answer, doubt, studies, pool } = weighing;
  if (pool) {
    return isHeterogeneous(pool)
      ? lower("inconsistency", `the pooled trials differ widely (I² ${Math.round(pool.I2)}%)`)
      : undefined;
  }
  const dissent = share(({ stance, imprecise }) => stance !== answer && stance !== "uncertain" && !imprecise);
  if (doubt === "conflicting" || (answer !== "uncertain" && dissent > DISSENT))
    return lower("inconsistency", "the studies point different ways");
  const spread = [...(review?.estimateQuote ?? "").matchAll(/\bI ?(?:²|\(?2\)?) ?= ?(\d+)/g)];
  if (spread.length > 0 && spread.every(([, share]) => Number(share) >= HIGH_I2))
    return lower("inconsistency", "the results that the review pooled differ widely");
  const older = studies.filter(({ setAside }) => setAside === "older-review");
  return dissentingReviews(weighing).length > older.length / 2
    ? lower("inconsistency", "other reviews reach another answer")
    : undefined;
}

export function imprecision(body: Body, { doubt, joint, pool }: Weighing, question: Question): Concern | undefined {
  const { participants, counted, review } = body;
  // A review that gives no total may hold any number of patients.
  const isKnown = participants !== null && (!review || review.appraisal.participants !== null);
  if (isKnown && participants < ENOUGH_PARTICIPANTS) {
    const levels = participants < VERY_FEW_PARTICIPANTS ? 2 : 1;
    return lower("imprecision", `only ${countOf(participants, "participant")}`, levels);
  }
  const ratio = joint ?? counted[0]?.ratio;
  if (doubt === "imprecise" || (ratio && sideOfRatio(ratio) === 0 && holdsImportantEffect(ratio, question)))
    return lower("imprecision", "the results allow both no effect and an important one");
  if (pool) {
    const events = pool.inputs.reduce(
      (sum, { row }) => sum + ("eventsT" in row ? row.eventsT + row.eventsC : Infinity),
      0,
    );
    return events < FEW_EVENTS ? lower("imprecision", `only ${countOf(events, "event")}`) : undefined;
  }
  return participants === null && !counted.some(({ estimate }) => estimate)
    ? lower("imprecision", "neither a size nor an interval was found")
    : undefined;
}

const DIFFERENCES: Record<Unlike, string> = {
  population: "is from a narrower group of patients",
  "co-intervention": "is for a combination with another treatment",
  wording: "is from a paper that may ask another question",
  time: "was measured at another time",
};

export function indirectness({ counted, share }: Body): Concern | undefined {
  const kind = counted.find(({ unlike }) => unlike)?.unlike;
  return kind && share(({ unlike }) => Boolean(unlike)) > MOST
    ? lower("indirectness", `most of the evidence ${DIFFERENCES[kind]}`)
    : undefined;
}

export function missingResults(
  { participants, review }: Body,
  missing?: MissingResults,
  pool?: Pool,
): Concern | undefined {
  if (missing && missing.patients > 0 && missing.patients >= MISSING_SHARE * (missing.patients + (participants ?? 0))) {
    const trials = countOf(missing.trials, "registered trial");
    return lower(
      "missing-results",
      `no results were found for ${trials} with ${formatCount(missing.patients)} patients`,
    );
  }
  if (pool?.egger && pool.egger.p < EGGER_ALPHA)
    return lower("missing-results", "small trials show other effects than large ones (Egger's test)");
  return review?.notes.publicationBias ? lower("missing-results", "the review suspects publication bias") : undefined;
}
