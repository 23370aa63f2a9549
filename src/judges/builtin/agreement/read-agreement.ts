import { readEstimates, sideOf } from "../../../appraisal/estimates.js";
import type { Stance } from "../../../domain/report.js";
import { holdsImportantEffect } from "../precision.js";
import type { Question } from "../question.js";
import { UNDECIDED } from "./cues.js";
import { type Comparison, type Signals, signalsOf } from "./signals.js";
import { WEIGHTS } from "./weights.js";

/** Whether a study's conclusion agrees with what the question proposes. */
export type Agreement = {
  stance: Stance;
  /** The answer rests on having found no difference. */
  isNull: boolean;
  /** From 0 to 1. */
  sureness: number;
  quotes: string[];
};

/** Nearer to even odds than this, the conclusion says both things. */
const LEAST_SURENESS = 0.18;

export function readAgreement(comparison: Comparison): Agreement | undefined {
  const { conclusions, proposition } = comparison;
  const [main] = conclusions;
  if (!main) return undefined;
  const signals = signalsOf(comparison);
  const logOdds = (Object.keys(WEIGHTS) as (keyof Signals)[]).reduce(
    (sum, name) => sum + WEIGHTS[name] * signals[name],
    0,
  );
  const lean = Math.tanh(logOdds / 2);
  if (UNDECIDED.test(main.text.toLowerCase()) || Math.abs(lean) < LEAST_SURENESS)
    return { stance: "uncertain", isNull: false, sureness: 1, quotes: [main.sentence] };

  const onSide = conclusions.filter(({ polarity }) => polarity * lean > 0);
  const yesMeansNothingFound = ["same", "spare", "safe"].includes(proposition.sense);
  return {
    stance: lean > 0 ? "yes" : "no",
    isNull: proposition.sense !== "sound" && lean > 0 === yesMeansNothingFound,
    sureness: Math.abs(lean),
    quotes: [...new Set([...onSide, main].map(({ sentence }) => sentence))],
  };
}

/** Whether the closest result that gives ratios leaves room both for no effect and for one that matters. */
export function leavesRoom({ results }: Comparison, question: Question): boolean {
  const ratios = results
    .filter(({ closeness }) => closeness > 0)
    .map(({ sentence }) => readEstimates(sentence).filter(({ measure }) => measure !== "difference"))
    .find((estimates) => estimates.length > 0);
  return (
    ratios?.every((ratio) => sideOf(ratio) === 0) === true &&
    ratios.some((ratio) => holdsImportantEffect(ratio, question))
  );
}
