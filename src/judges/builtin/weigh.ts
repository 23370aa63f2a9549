import type { Evidence } from "../../domain/evidence.js";
import type { Pool } from "../../domain/pool.js";
import { decide, totalWeight, type Verdict } from "./decide.js";
import { areImprecise } from "./precision.js";
import type { Question } from "./question.js";
import { readStudies } from "./read-studies.js";
import type { StudyReading } from "./read-study.js";
import { doubtOnSafety, withExcessHarms } from "./safety.js";
import { type SetAside, setAside, weightOf } from "./select.js";

export { isTrialEvidence } from "./select.js";
export { totalWeight, weightOf };

/** Why a study gives way to a pool of trials. */
export type Outpooled = "smaller-review" | "not-pooled";

export type WeighedStudy = StudyReading & {
  /** 0 for a study that does not count. */
  weight: number;
  /** It found no difference, but by itself leaves room for an important one. */
  imprecise: boolean;
  setAside?: SetAside | Outpooled;
};

export type Weighing = Verdict & {
  sufficient: boolean;
  /** Those that count come first, and within each part the strongest. */
  studies: WeighedStudy[];
  /** The meta-analysis that gave the answer, if one did. */
  pool?: Pool;
};

const IMPRECISE_SHARE = 0.3;
/** About one large trial or review, or three small trials. */
const SUFFICIENT_WEIGHT = 10;

export const isSufficient = (studies: readonly WeighedStudy[]): boolean => totalWeight(studies) >= SUFFICIENT_WEIGHT;

/** Reads every study, picks those that count, and weighs them. */
export function weighEvidence(evidence: readonly Evidence[], question: Question): Weighing {
  const readings = readStudies(evidence, question).map((study) => withExcessHarms(study, question));
  const reasons = setAside(
    readings.filter(({ excluded }) => !excluded),
    question,
  );
  const strength = ({ appraisal, clarity }: StudyReading): number => weightOf(appraisal) * clarity;
  const studies = readings
    .map((study): WeighedStudy => {
      const imprecise = study.isNull && areImprecise([study], question);
      const weight = study.excluded || reasons.has(study) ? 0 : strength(study) * (imprecise ? IMPRECISE_SHARE : 1);
      return { ...study, imprecise, weight, setAside: reasons.get(study) };
    })
    .sort((a, b) => b.weight - a.weight || strength(b) - strength(a));
  const counted = studies.filter(({ weight }) => weight > 0);
  if (counted.length === 0) return { answer: "insufficient", agreement: 0, sufficient: false, studies };
  const covered = studies
    .filter((study) => study.setAside === "in-review")
    .reduce((sum, study) => sum + strength(study), 0);
  const sufficient = isSufficient(counted) || covered >= SUFFICIENT_WEIGHT;
  if (question.kind === "open")
    return { answer: null, agreement: 1, sufficient: sufficient && counted.length >= 5, studies };
  const verdict = decide(counted, question);
  const doubt = doubtOnSafety(verdict, studies, counted, question);
  // A trade-off is a finding in itself; the other doubts call for more evidence.
  if (doubt)
    return { ...verdict, answer: "uncertain", doubt, sufficient: sufficient && doubt === "trade-off", studies };
  return { ...verdict, sufficient: sufficient && verdict.answer !== "uncertain", studies };
}

/** Reviews that gave way to the one counted or to a pool, and that plainly say something else than the answer. */
export function dissentingReviews({ answer, studies }: Weighing): WeighedStudy[] {
  const leading = studies.find(({ weight, appraisal }) => weight > 0 && appraisal.design === "systematic-review");
  const held = answer === "uncertain" ? leading?.stance : answer;
  return studies.filter(
    ({ setAside, stance, imprecise }) =>
      (setAside === "older-review" || setAside === "smaller-review") &&
      stance !== held &&
      stance !== "uncertain" &&
      !imprecise,
  );
}
