import { ratingsIn } from "../../appraisal/review-ratings.js";
import { type Certainty, CertaintySchema, type Concern, type Rating } from "../../domain/certainty.js";
import type { Question } from "../builtin/question.js";
import type { Weighing } from "../builtin/weigh.js";
import { type Body, bodyOf } from "./body.js";
import {
  imprecision,
  inconsistency,
  indirectness,
  type MissingResults,
  missingResults,
  riskOfBias,
} from "./concerns.js";

const LEVELS = CertaintySchema.options;
const rank = (certainty: Certainty): number => LEVELS.indexOf(certainty);

export type RatingOptions = {
  missing?: MissingResults;
  /** What the caller knows that the studies do not show. */
  concerns?: readonly Concern[];
};

/** How far an answer can be trusted, in the manner of GRADE. Undefined where there is no answer to rate. */
export function rateCertainty(weighing: Weighing, question: Question, options: RatingOptions = {}): Rating | undefined {
  if (weighing.answer === null || weighing.answer === "insufficient") return undefined;
  const body = bodyOf(weighing);
  const { start, design } = startOf(body);
  const own = ownRating(body);
  const concerns = [
    riskOfBias(body, question, own?.level),
    inconsistency(body, weighing),
    imprecision(body, weighing, question),
    indirectness(body),
    missingResults(body, options.missing, weighing.pool),
    ...(options.concerns ?? []),
  ].filter((concern) => concern !== undefined);
  const ceilings: (Concern | undefined)[] = [
    own?.level && { domain: "other", levels: 0, atMost: own.level, reason: "the review rates its own evidence so" },
    weighing.answer === "uncertain"
      ? { domain: "other", levels: 0, atMost: "low", reason: "the studies do not settle the question" }
      : undefined,
  ];
  for (const ceiling of ceilings) {
    if (ceiling?.atMost && rank(ceiling.atMost) < rank(levelOf(start, concerns))) concerns.push(ceiling);
  }
  const reviewRating = own && body.review && { evidenceId: body.review.record.id, quote: own.quote };
  return { certainty: levelOf(start, concerns), start, design, concerns, reviewRating };
}

/** Flaws that could not be assessed may be there too, so a ceiling from them applies before anything is taken off. */
function levelOf(start: Certainty, concerns: readonly Concern[]): Certainty {
  const ceilingOf = (list: readonly Concern[]): number => Math.min(...list.map(({ atMost }) => rank(atMost ?? "high")));
  const top = Math.min(rank(start), ceilingOf(concerns.filter(({ domain }) => domain === "risk-of-bias")));
  const lowered = top - concerns.reduce((sum, { levels }) => sum + levels, 0);
  return LEVELS[Math.max(0, Math.min(lowered, ceilingOf(concerns)))] ?? "very-low";
}

function startOf({ share, review }: Body): Pick<Rating, "start" | "design"> {
  const randomised = share(
    ({ appraisal: { design } }) =>
      design === "rct" || (design === "systematic-review" && !review?.notes.includesCohorts),
  );
  if (randomised > 0.5) return { start: "high", design: "randomised trials" };
  const compared = share(({ appraisal }) =>
    ["rct", "systematic-review", "non-randomized", "observational"].includes(appraisal.design),
  );
  return compared > 0.5
    ? { start: "low", design: "studies that were not all randomised" }
    : { start: "very-low", design: "case reports, laboratory work or papers of unclear design" };
}

/** A rating is taken as this outcome's if it stands with the result, or is of the whole review. */
function ownRating({ review }: Body): { quote: string; level?: Certainty } | undefined {
  const { ratings = [], overallRating } = review?.notes ?? {};
  const beside = [review?.estimateQuote, ...(review?.quotes ?? [])].find((text) => text && ratings.includes(text));
  const quote = beside ?? overallRating;
  if (!quote) return undefined;
  const levels = [...new Set(ratingsIn(quote))];
  // Among several, none of them higher than this can be the outcome's.
  const [highest] = levels.sort((a, b) => rank(b) - rank(a));
  return { quote, level: levels.length === 1 || highest !== "high" ? highest : undefined };
}
