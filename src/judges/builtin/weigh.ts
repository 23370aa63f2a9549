import type { Appraisal } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Answer } from "../../domain/judge.js";
import type { Design, Stance } from "../../domain/report.js";
import type { Question } from "./focus.js";
import { areImprecise } from "./precision.js";
import { readStudies, type StudyReading } from "./read-study.js";

export type WeighedStudy = StudyReading & {
  /** 0 for a study that does not count. */
  weight: number;
  /** It found no difference, but by itself leaves room for an important one. */
  imprecise: boolean;
};

export type Weighing = {
  answer: Answer;
  /** Why the answer is "uncertain". */
  doubt?: "conflicting" | "imprecise" | "weak";
  /** The share of the weight on the leading side. */
  agreement: number;
  sufficient: boolean;
  /** The heaviest first. */
  studies: WeighedStudy[];
};

const DESIGN_WEIGHTS: Record<Design, number> = {
  "systematic-review": 6,
  rct: 4,
  "non-randomized": 1.5,
  observational: 1,
  other: 0.7,
  review: 0.5,
  "case-report": 0.2,
  animal: 0.2,
  "in-vitro": 0.1,
  protocol: 0,
};
const TYPICAL_SIZE = 100;
/** A benefit seen in fewer patients than this, in all studies together, is a lead and no more. */
const FEWEST_PEOPLE = 30;
const IMPRECISE_SHARE = 0.3;
/** Finding nothing is easier than finding something, so it takes more to overrule studies that did. */
const NULL_AGREEMENT_NEEDED = 0.8;
const AGREEMENT_NEEDED = 2 / 3;
/** About one large trial or review, or three small trials. */
const SUFFICIENT_WEIGHT = 10;

/** Grows as the square root of the size, as precision does. Beyond a point, size cannot make up for design. */
export function weightOf({ design, participants, preprint }: Appraisal): number {
  const typical = design === "systematic-review" ? 5 * TYPICAL_SIZE : TYPICAL_SIZE;
  const size = Math.min(Math.sqrt((participants ?? typical) / TYPICAL_SIZE), isTrialEvidence(design) ? 15 : 3);
  return DESIGN_WEIGHTS[design] * size * (preprint ? 0.5 : 1);
}

export const isTrialEvidence = (design: Design): boolean => design === "rct" || design === "systematic-review";

export const totalWeight = (studies: readonly WeighedStudy[]): number =>
  studies.reduce((sum, { weight }) => sum + weight, 0);

/** Reads every study and weighs those that answer. Where trials or their reviews answer, weaker designs do not count. */
export function weighEvidence(evidence: readonly Evidence[], question: Question): Weighing {
  const readings = readStudies(evidence, question);
  const hasTrials = readings.some(({ stance, appraisal }) => stance && isTrialEvidence(appraisal.design));
  const studies = readings
    .map((study): WeighedStudy => {
      const counts = !study.excluded && (!hasTrials || isTrialEvidence(study.appraisal.design));
      const imprecise = study.isNull && areImprecise([study], question);
      return {
        ...study,
        imprecise,
        weight: counts ? weightOf(study.appraisal) * study.clarity * (imprecise ? IMPRECISE_SHARE : 1) : 0,
      };
    })
    .sort((a, b) => b.weight - a.weight);
  const counted = studies.filter(({ weight }) => weight > 0);
  if (counted.length === 0) return { answer: "insufficient", agreement: 0, sufficient: false, studies };
  const sufficient = totalWeight(counted) >= SUFFICIENT_WEIGHT;
  if (question.kind === "open")
    return { answer: null, agreement: 1, sufficient: sufficient && counted.length >= 5, studies };
  const verdict = decide(counted, question);
  return { ...verdict, sufficient: sufficient && verdict.answer !== "uncertain", studies };
}

function decide(
  counted: readonly WeighedStudy[],
  question: Question,
): Pick<Weighing, "answer" | "doubt" | "agreement"> {
  const sideOf = (side: Stance): WeighedStudy[] => counted.filter(({ stance }) => stance === side);
  const [leading = []] = (["yes", "no", "higher", "lower", "no-difference"] as const)
    .map(sideOf)
    .sort((a, b) => totalWeight(b) - totalWeight(a));
  // Authors' doubt is weaker opposition than a result the other way.
  const agreement = totalWeight(leading) / (totalWeight(counted) - totalWeight(sideOf("uncertain")) / 2);
  const answer = leading[0]?.stance;
  if (!answer) return { answer: "uncertain", doubt: "imprecise", agreement };
  const overrules =
    leading.every(({ isNull }) => isNull) && counted.some(({ stance, isNull }) => !isNull && stance !== "uncertain");
  if (agreement < (overrules ? NULL_AGREEMENT_NEEDED : AGREEMENT_NEEDED)) {
    const opposed = counted.some(({ stance, imprecise }) => stance !== answer && stance !== "uncertain" && !imprecise);
    return { answer: "uncertain", doubt: opposed ? "conflicting" : "imprecise", agreement };
  }
  if (leading.every(({ isNull }) => isNull) && areImprecise(leading, question)) {
    return { answer: "uncertain", doubt: "imprecise", agreement };
  }
  const isAnecdote = ({ appraisal }: WeighedStudy): boolean => appraisal.design === "case-report";
  const people = leading.reduce((sum, { appraisal }) => sum + (appraisal.participants ?? FEWEST_PEOPLE), 0);
  const tooFew = ["benefit", "decrease"].includes(question.asks) && people < FEWEST_PEOPLE;
  if (tooFew) return { answer: "uncertain", doubt: "imprecise", agreement };
  return leading.every(isAnecdote) ? { answer: "uncertain", doubt: "weak", agreement } : { answer, agreement };
}
