import type { Certainty, Rating } from "../domain/certainty.js";
import { yearOf } from "../domain/evidence.js";
import type { Candidate } from "../domain/repurposing.js";
import { countByDesign } from "../judges/builtin/describe.js";
import { isTrialEvidence, type WeighedStudy, type Weighing } from "../judges/builtin/weigh.js";
import { countOf, formatCount } from "../text/phrases.js";

type Clinical = Pick<Candidate, "outcome" | "rating" | "clinicalScore" | "clinicalReasoning">;
type Trials = Pick<Candidate, "stoppedTrials" | "trials">;

const BENEFIT_SCORES: Record<Certainty, number> = { high: 10, moderate: 8, low: 6, "very-low": 3 };
const LARGE_TRIAL = 200;
const FEWEST_TO_FAIL = 100;
const INDIRECT = ["other-comparator", "other-outcome", "surrogate"];
const APPROVED_SCORE = 8;

const sizeOf = ({ appraisal }: WeighedStudy): number => appraisal.participants ?? 0;
const isTrial = ({ appraisal }: WeighedStudy): boolean => appraisal.design === "rct";

/** A negative trial that is twice the size of every positive one, and larger than any positive review before it. */
function decisiveTrial(studies: readonly WeighedStudy[]): WeighedStudy | undefined {
  const positive = studies.filter(({ stance, appraisal }) => stance === "yes" && isTrialEvidence(appraisal.design));
  const outweighs = (trial: WeighedStudy, other: WeighedStudy): boolean =>
    isTrial(other)
      ? sizeOf(trial) >= 2 * sizeOf(other)
      : sizeOf(trial) > sizeOf(other) && (yearOf(trial.record) ?? 0) >= (yearOf(other.record) ?? 0);
  const together = positive.filter(isTrial).reduce((sum, study) => sum + sizeOf(study), 0);
  return studies
    .filter((study) => isTrial(study) && study.stance === "no" && sizeOf(study) >= Math.max(LARGE_TRIAL, together))
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .find((trial) => positive.every((other) => outweighs(trial, other)));
}

/** What became of the drug in people. The phase that it reached plays no part. */
export function assessClinical(
  weighing: Weighing,
  rating: Rating | undefined,
  { stoppedTrials, trials }: Trials,
): Clinical {
  const studies = weighing.studies.filter(({ stance, excluded }) => stance && !excluded);
  const side = (stance: string): WeighedStudy[] => studies.filter((study) => study.stance === stance);
  const stoppedFor = (wanted: string): string[] =>
    stoppedTrials.flatMap(({ id, cause }) => (cause === wanted ? id : []));
  const [futile, unsafe] = [stoppedFor("futility"), stoppedFor("safety")];
  const unreported = trials.filter(({ results }) => results === "none-found").length;
  const facts = [
    side("yes").length > 0 && `Benefit in ${countByDesign(side("yes"))}.`,
    side("no").length > 0 && `No benefit shown in ${countByDesign(side("no"))}.`,
    side("uncertain").length > 0 && `No clear result in ${countByDesign(side("uncertain"))}.`,
    futile.length > 0 && `${countOf(futile.length, "trial")} stopped for lack of efficacy.`,
    unsafe.length > 0 && `${countOf(unsafe.length, "trial")} stopped for safety.`,
    unreported > 0 && `No results found for ${countOf(unreported, "trial")} that ended over a year ago.`,
  ].filter(Boolean);
  const result = (outcome: Clinical["outcome"], clinicalScore: number, verdict?: string): Clinical => ({
    outcome,
    clinicalScore,
    clinicalReasoning: [verdict, ...facts].filter(Boolean).join(" "),
  });

  const decisive = decisiveTrial(studies);
  if (decisive) {
    const rest = side("yes").length > 0 ? ", which outweighs the smaller positive studies" : "";
    return result("failed", 0, `A trial of ${formatCount(sizeOf(decisive))} people found no benefit${rest}.`);
  }
  const negative = side("no").filter(({ appraisal }) => isTrialEvidence(appraisal.design));
  const people = negative.reduce((sum, { appraisal }) => sum + (appraisal.participants ?? FEWEST_TO_FAIL), 0);
  if (weighing.answer === "no" && people >= FEWEST_TO_FAIL) return { ...result("failed", 0), rating };
  if (futile.length + unsafe.length > 0) {
    const stoppedSize = Math.max(
      0,
      ...trials.map(({ nctId, enrollment = 0 }) => ([...futile, ...unsafe].includes(nctId) ? enrollment : 0)),
    );
    const isMatched = side("yes").some(
      (study) =>
        isTrialEvidence(study.appraisal.design) && sizeOf(study) >= (stoppedSize ? stoppedSize / 2 : LARGE_TRIAL),
    );
    return isMatched ? result("conflicting", 2) : result(futile.length > 0 ? "failed" : "safety-stop", 0);
  }
  if (weighing.answer === "yes" && rating) {
    const verdict = `Certainty of a benefit: ${rating.certainty.replace("-", " ")}.`;
    return { ...result("benefit", BENEFIT_SCORES[rating.certainty], verdict), rating };
  }
  const isIndirect = ({ excluded }: WeighedStudy): boolean => INDIRECT.includes(excluded ?? "");
  if (studies.length === 0 && weighing.studies.some(isIndirect))
    return result(
      "inconclusive",
      0,
      "Its studies in people measured markers or other outcomes, or had no inactive control.",
    );
  if (studies.length === 0)
    return result("no-results", 0, "No usable result in people was found, which is no sign of failure.");
  if (weighing.doubt === "conflicting") return result("conflicting", 2);
  return result("inconclusive", side("yes").length > 0 ? 2 : 0, "The studies are too small or too weak to tell.");
}

/** A regulator saw more than these searches did, so a few abstracts cannot make an approved drug a failure. */
export function asApproved({ outcome, rating, clinicalScore, clinicalReasoning }: Clinical): Clinical {
  return {
    outcome: outcome === "failed" || outcome === "safety-stop" ? "conflicting" : outcome,
    rating,
    clinicalScore: Math.max(clinicalScore, APPROVED_SCORE),
    clinicalReasoning: `Approved for this disease, which sets the least score. ${clinicalReasoning}`,
  };
}
