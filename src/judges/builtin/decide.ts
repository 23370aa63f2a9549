import type { Answer } from "../../domain/judge.js";
import type { Stance } from "../../domain/report.js";
import { isAnyTreatment } from "./cast.js";
import { areImprecise, isTooWide, jointRatio, type Ratio, sideOfRatio } from "./precision.js";
import type { Question } from "./question.js";
import type { StudyReading } from "./read-study.js";
import { CLEAR_REVIEW, isReview, weightOf } from "./select.js";
import { toStance } from "./stance.js";

export type Verdict = {
  answer: Answer;
  /** Why the answer is "uncertain". */
  doubt?:
    | "conflicting"
    | "imprecise"
    | "weak"
    | "indirect"
    | "undecided"
    | "incomplete"
    | "trade-off"
    | "praise"
    | "one-study";
  /** The share of the weight on the leading side. */
  agreement: number;
  /** Where the studies' own ratios point together, if they settled the answer. */
  joint?: Ratio;
};

type Counted = StudyReading & { weight: number; imprecise: boolean };

/** A benefit seen in fewer patients than this, in all studies together, is a lead and no more. */
export const FEWEST_PEOPLE = 30;
const AGREEMENT_NEEDED = 2 / 3;
/** Finding nothing is easier than finding something, so it takes more to overrule studies that did. */
const NULL_AGREEMENT_NEEDED = 0.8;
/** The share of the evidence that must give a ratio for the ratios to decide. */
const MEASURED_SHARE = 0.75;
const ASKS_IF_EVER = /\b(?:occur|exist|happen|possible|feasible)\b/i;

export const totalWeight = (studies: readonly { weight: number }[]): number =>
  studies.reduce((sum, { weight }) => sum + weight, 0);

export function decide(counted: readonly Counted[], question: Question): Verdict {
  const verdict = decideByRatios(counted, question) ?? decideByWeight(counted, question);
  if (verdict.answer === "uncertain") return verdict;
  // What two drugs did together, or what held at another time, does not say what was asked.
  const isIndirect = counted.every(({ unlike }) => unlike === "co-intervention" || unlike === "time");
  return isIndirect ? { ...verdict, answer: "uncertain", doubt: "indirect" } : verdict;
}

/** Three trials that each fall short of significance can together show an effect, or rule one out. */
function decideByRatios(counted: readonly Counted[], question: Question): Verdict | undefined {
  const measured = counted.filter(({ ratio }) => ratio);
  const size = (studies: readonly Counted[]): number =>
    studies.reduce((sum, { appraisal }) => sum + weightOf(appraisal), 0);
  // A cohort's narrow interval leaves out its bias, and would drown the trials.
  const areAlike = new Set(measured.map(({ appraisal }) => appraisal.design === "observational")).size === 1;
  if (measured.length < 2 || !areAlike || size(measured) < MEASURED_SHARE * size(counted)) return undefined;

  const { common, spread } = jointRatio(measured.flatMap(({ ratio }) => ratio ?? []));
  const side = sideOfRatio(common);
  const answer = toStance({ change: side === 0 ? "none" : side > 0 ? "up" : "down", valence: 0 }, question);
  if (!answer) return undefined;
  const opposed = measured.filter(({ stance, imprecise }) => stance !== answer && stance !== "uncertain" && !imprecise);
  const agreement = 1 - size(opposed) / size(measured);
  const doubted = (doubt: Verdict["doubt"]): Verdict => ({ answer: "uncertain", doubt, agreement, joint: common });
  if (side === 0 ? agreement < AGREEMENT_NEEDED : sideOfRatio(spread) !== side && opposed.length > 0)
    return doubted("conflicting");
  return side === 0 && isTooWide(common, question) ? doubted("imprecise") : { answer, agreement, joint: common };
}

function decideByWeight(counted: readonly Counted[], question: Question): Verdict {
  const sideOf = (side: Stance): Counted[] => counted.filter(({ stance }) => stance === side);
  const [leading = []] = (["yes", "no", "higher", "lower", "no-difference"] as const)
    .map(sideOf)
    .sort((a, b) => totalWeight(b) - totalWeight(a));
  // Authors' doubt is weaker opposition than a result the other way.
  const agreement = totalWeight(leading) / (totalWeight(counted) - totalWeight(sideOf("uncertain")) / 2);
  const doubted = (doubt: Verdict["doubt"]): Verdict => ({ answer: "uncertain", doubt, agreement });
  const answer = leading[0]?.stance;
  if (!answer) return doubted(["other", "difference"].includes(question.asks) ? "undecided" : "imprecise");

  const foundNothing = leading.every(({ isNull }) => isNull);
  const overrules = foundNothing && counted.some(({ stance, isNull }) => !isNull && stance !== "uncertain");
  if (agreement < (overrules ? NULL_AGREEMENT_NEEDED : AGREEMENT_NEEDED)) {
    const opposed = counted.some(({ stance, imprecise }) => stance !== answer && stance !== "uncertain" && !imprecise);
    return doubted(opposed ? "conflicting" : "imprecise");
  }
  // Reviews count side by side only where none stands for the other, and then size cannot settle their quarrel.
  const opposesClearly = ({ stance, isNull, clarity }: Counted): boolean =>
    stance !== answer && stance !== "uncertain" && !isNull && clarity >= CLEAR_REVIEW;
  if (leading.some(isReview) && counted.filter(isReview).some(opposesClearly)) return doubted("conflicting");
  if (foundNothing && areImprecise(leading, question)) return doubted("imprecise");
  const people = leading.reduce((sum, { appraisal }) => sum + (appraisal.participants ?? FEWEST_PEOPLE), 0);
  if (["benefit", "decrease"].includes(question.asks) && people < FEWEST_PEOPLE) return doubted("imprecise");
  const isHearsay = leading.every(({ appraisal: { design } }) => design === "review" || design === "other");
  if (isHearsay && !["other", "difference"].includes(question.asks) && question.intervention.some(isAnyTreatment))
    return doubted("weak");
  const isAnecdote = leading.every(
    ({ appraisal }) => appraisal.design === "case-report" && (appraisal.participants ?? 1) < FEWEST_PEOPLE,
  );
  const oneCaseShowsIt = answer === "yes" && question.asks === "other" && ASKS_IF_EVER.test(question.text);
  return isAnecdote && !oneCaseShowsIt ? doubted("weak") : { answer, agreement };
}
