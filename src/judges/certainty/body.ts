import { type ReviewNotes, readReviewNotes } from "../../appraisal/review-ratings.js";
import { totalWeight, type WeighedStudy, type Weighing } from "../builtin/weigh.js";

/** The studies that an answer rests on. */
export type Body = {
  counted: WeighedStudy[];
  /** The review that stands for the trials before it. */
  review?: WeighedStudy & { notes: ReviewNotes };
  /** Null if no study says. Trials inside the review are not added to its total. */
  participants: number | null;
  /** The share of the weight that lies in studies of which this holds. */
  share(holds: (study: WeighedStudy) => boolean): number;
};

const peopleIn = (studies: readonly WeighedStudy[]): number =>
  studies.reduce((sum, { appraisal }) => sum + (appraisal.participants ?? 0), 0);

export function bodyOf({ studies }: Weighing): Body {
  const counted = studies.filter(({ weight }) => weight > 0);
  const reviews = counted.filter(({ appraisal }) => appraisal.design === "systematic-review");
  const [review] = reviews;
  const covered = studies.filter(({ setAside }) => setAside === "in-review");
  const reviewed = Math.max(peopleIn(covered), ...reviews.map((each) => peopleIn([each])));
  return {
    counted,
    review: review && { ...review, notes: readReviewNotes(review.record) },
    participants: reviewed + peopleIn(counted.filter((study) => !reviews.includes(study))) || null,
    share: (holds) => totalWeight(counted.filter(holds)) / totalWeight(counted),
  };
}
