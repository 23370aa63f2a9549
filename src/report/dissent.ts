import { dissentingReviews, type Weighing } from "../judges/builtin/weigh.js";
import { countOf, listOf } from "../text/phrases.js";
import { shortName } from "./layout/short-name.js";

const MOST_NAMED = 3;

/** Names the reviews that disagree with the one counted; empty if none does. */
export function describeDissent(weighing: Weighing): string {
  const reviews = dissentingReviews(weighing);
  const named = reviews.slice(0, MOST_NAMED).map(({ record }) => shortName(record));
  const rest = reviews.length > named.length ? [countOf(reviews.length - named.length, "other")] : [];
  if (reviews.length === 0) return "";
  const [one, many] = weighing.pool ? ["A review", "Reviews"] : ["Another review", "Other reviews"];
  return `${reviews.length === 1 ? `${one} disagrees` : `${many} disagree`}: ${listOf([...named, ...rest])}.`;
}
