import type { Finding, Stance } from "../domain/report.js";
import type { Question } from "../judges/builtin/question.js";
import type { Exclusion } from "../judges/builtin/read-study.js";
import { dissentingReviews, isTrialEvidence, type WeighedStudy, type Weighing } from "../judges/builtin/weigh.js";
import { findingsByTheme } from "./open-findings.js";
import { quote, takeUpTo } from "./quote-study.js";

const PER_STANCE = 5;
const CONTEXT_FINDINGS = 2;
const ENOUGH_TRIALS = 2;
const DISSENTING_REVIEWS = 3;
const MARKERS = "Markers, which do not answer the question";

/** A study that found no difference but could have missed one is shown as inconclusive, not as against. */
export function shownStance({ stance, imprecise }: WeighedStudy): Stance | undefined {
  return imprecise ? "uncertain" : stance;
}

/** The heaviest studies on each side, each in its clearest sentence. */
function findingsByStance(weighing: Weighing): Finding[] {
  const { studies } = weighing;
  const heaviest = takeUpTo(
    PER_STANCE,
    studies.filter(({ weight, setAside }) => weight > 0 || setAside === "in-review"),
    shownStance,
  );
  const shown = [...heaviest, ...dissentingReviews(weighing).slice(0, DISSENTING_REVIEWS)];
  const sided = shown.flatMap((study) => {
    // An inconclusive result is shown with its interval, where the paper gives one.
    const withInterval = study.imprecise ? study.quotes.filter((text) => /\bCI\b|confidence interval/.test(text)) : [];
    const finding = quote(study, [...withInterval, ...study.quotes]);
    return finding ? [{ ...finding, stance: shownStance(study) }] : [];
  });
  // Beside trials that answer, markers and animals are padding.
  const trials = studies.filter(({ weight, appraisal }) => weight > 0 && isTrialEvidence(appraisal.design));
  if (trials.length >= ENOUGH_TRIALS) return sided;
  const context = (kind: Exclusion, theme: string): Finding[] =>
    studies
      .filter(({ excluded }) => excluded === kind)
      .flatMap((study) => quote(study, study.quotes) ?? [])
      .slice(0, CONTEXT_FINDINGS)
      .map((finding) => ({ ...finding, theme }));
  return [...sided, ...context("surrogate", MARKERS), ...context("preclinical", "Mechanism")];
}

/** Findings with no model: the studies' own sentences, through the same checks as a model's. */
export function ownFindings(weighing: Weighing, question: Question): Finding[] {
  return question.kind === "open" ? findingsByTheme(weighing.studies, question) : findingsByStance(weighing);
}
