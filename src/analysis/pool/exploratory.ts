import type { Amount, LeftOut, PoolInput } from "../../domain/pool.js";
import type { Run } from "../../domain/run.js";
import { sourceInProse } from "../../domain/source-names.js";
import type { WeighedStudy } from "../../judges/builtin/weigh.js";
import { shortName } from "../../report/layout/short-name.js";
import { countOf, listOf } from "../../text/phrases.js";

const SMALL_NUMBERS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`.split(/\s+/);
const TRIALS = new RegExp(
  String.raw`\b(\d{1,3}|${SMALL_NUMBERS.join("|")}) (?:(?!of\b|in\b|from\b|and\b)[a-z-]+,? ){0,4}(?:trials|studies|RCTs)\b`,
  "gi",
);
const PEOPLE = /(?<![\d.,])(\d{1,3}(?:[, ]\d{3})+|\d+) (?:participants|patients|people)\b/g;
/** Reviews count those randomised, and trials those analysed. */
const SAME_SIZE = 1.05;

const numbersIn = (pattern: RegExp, text = ""): number[] =>
  [...text.matchAll(pattern)].map(
    ([, number = ""]) => SMALL_NUMBERS.indexOf(number.toLowerCase()) + 1 || Number(number.replace(/\D/g, "")),
  );

/** The size given beside a review's estimate is this outcome's; its total may be larger. */
function poolsMore({ record, appraisal, estimateQuote }: WeighedStudy, held: Amount): boolean | undefined {
  const people = numbersIn(PEOPLE, estimateQuote);
  const participants = people.length > 0 ? Math.max(...people) : appraisal.participants;
  if (participants && held.participants > 0) return participants > SAME_SIZE * held.participants;
  const beside = numbersIn(TRIALS, estimateQuote);
  const trials = beside.length > 0 ? beside : numbersIn(TRIALS, record.content);
  return trials.length > 0 ? Math.max(...trials) > held.trials : undefined;
}

/** The reviews that answer the question and are not known to pool as little as this; the one counted comes first. */
export function largerReviews(studies: readonly WeighedStudy[], held: Amount): WeighedStudy[] {
  return studies.filter(
    (study) =>
      study.appraisal.design === "systematic-review" &&
      !study.excluded &&
      study.setAside !== "unlike" &&
      poolsMore(study, held) !== false,
  );
}

export function gapsInSearch({ stopReason, searches, request }: Run): string[] {
  const wasMadeUp = ({ source, purpose }: Run["searches"][number]): boolean =>
    searches.some((other) => !other.error && other.source === source && other.purpose === purpose);
  const failed = [...new Set(searches.filter((each) => each.error && !wasMadeUp(each)).map(({ source }) => source))];
  return [
    (stopReason === "budget" || stopReason === "interrupted") && "the search was cut short",
    failed.length > 0 && `a search of ${listOf(failed.map(sourceInProse))} failed`,
    request.since !== undefined && `papers from before ${request.since} were left out`,
  ].filter((gap) => gap !== false);
}

type Holding = { inputs: readonly PoolInput[]; leftOut: readonly LeftOut[]; held: Amount; eligible: Amount };

export function gapsInPool({ inputs, leftOut, held, eligible }: Holding, review?: WeighedStudy): string[] {
  const largestHeld = Math.max(...inputs.map(({ participants }) => participants ?? 0));
  const absent = leftOut.find((trial) => trial.eligible && (trial.participants ?? 0) > largestHeld);
  const pools = review && (poolsMore(review, held) ? "pools" : "may pool");
  return [
    absent
      ? `the largest trial found is not in it (${absent.label}, ${countOf(absent.participants ?? 0, "participant")})`
      : 2 * held.participants < eligible.participants && "it holds under half of the eligible participants",
    review !== undefined && `a review ${pools} more (${shortName(review.record)})`,
  ].filter((gap) => gap !== false);
}
