import type { Certainty } from "../domain/certainty.js";
import type { Evidence } from "../domain/evidence.js";
import { readSentences } from "./sections.js";

const LEVEL = "(very[- ]low|low|moderate|high)";
const RANGE = `${LEVEL}(?:-? (?:to|or) ${LEVEL})?`;
const RATED = new RegExp(
  [
    `\\b${RANGE}[- ](?:certainty|(?:quality|strength)(?: of(?: the)?)? evidence)`,
    `\\b(?:certainty|GRADE|(?:quality|strength) of (?:the )?evidence|evidence quality)\\b[^.;()]{0,45}?[ :]${RANGE}\\b(?![- ](?:risk|dose))`,
  ].join("|"),
  "gi",
);
const OVERALL =
  /^[^()]{0,40}\b(?:certainty|quality|strength) (?:of|in) (?:the )?evidence\b|^(?:the )?(?:overall )?(?:evidence|certainty) (?:was|is|ranged)/i;
const ONE_OUTCOME = /\bfor (?!all\b|most\b)|\bCI\b|\bthat\b/;
const BIASED =
  /\b(?:high|serious|substantial|considerable|unclear)(?: (?:or|to) \w+)? risks? of bias|\brisks? of bias\b[^.;]{0,30}\b(?:high|serious|unclear)\b|\b(?:poor|low) (?:methodological )?quality(?! (?:of (?:the )?)?evidence| of life)|\bmethodological (?:flaws|limitations|weaknesses)/i;
const SOUND = /\blow risks? of bias|\brisks? of bias\b[^.;]{0,30}\blow\b(?! to)/i;
const FEW = /\b(?:only|few|none|one|two|three)\b[^.;]{0,40}\blow risk/i;
const MINORITY = /\b(?:only|few|no|none|one|two|some|exclud\w+)\b[^.;]{0,40}\b(?:high|unclear) risk/i;
const SKEWED =
  /\b(?:evidence|signs?|indication|risk|presence|possibility) of (?:\w+ )?publication bias|\bpublication bias (?:was|is) (?:\w+ )?(?:detected|present|found|observed|suspected|likely|evident)|\bfunnel plots? (?:\w+ ){0,2}asymmetr/i;
const DENIED = /\b(?:no|not|neither|without|little|low)\b[^.;]{0,45}\b(?:publication bias|asymmetr)/i;
const OF_TRIALS = /\brandomi[sz]ed|\bRCTs?\b|placebo|controlled trials/i;
const OF_COHORTS = /\b(?:observational|cohorts?|case[- ]control|cross-sectional|retrospective|non-?randomi[sz]ed)\b/i;

/** The certainty ratings that a sentence gives, in order. A range counts as its two ends. */
export function ratingsIn(sentence: string): Certainty[] {
  return [...sentence.matchAll(RATED)].flatMap(([, ...levels]) =>
    levels.filter(Boolean).map((level) => level.toLowerCase().replace(" ", "-") as Certainty),
  );
}

/** What a systematic review says of the studies in it. Each value is the sentence that says so. */
export type ReviewNotes = {
  ratings: string[];
  /** A rating that is attached to no one result. */
  overallRating?: string;
  biased?: string;
  sound?: string;
  publicationBias?: string;
  /** It includes observational studies, and its title does not confine it to trials. */
  includesCohorts: boolean;
};

export function readReviewNotes(review: Evidence): ReviewNotes {
  const sentences = readSentences(review);
  const textsOf = (...roles: string[]): string[] =>
    sentences.filter(({ role }) => roles.includes(role)).map(({ text }) => text);
  const findings = textsOf("result", "conclusion");
  const names = (text: string): boolean => OF_COHORTS.test(text) && !/\b(?:exclud\w+|not)\b/i.test(text);
  const ratings = findings.filter((text) => ratingsIn(text).length > 0);
  const { title } = review.citation;
  return {
    ratings,
    overallRating: ratings.find((text) => OVERALL.test(text) && !ONE_OUTCOME.test(text)),
    biased: findings.find((text) => FEW.test(text) || (BIASED.test(text) && !MINORITY.test(text))),
    sound: findings.find((text) => SOUND.test(text) && !FEW.test(text)),
    publicationBias: findings.find((text) => SKEWED.test(text) && !DENIED.test(text)),
    includesCohorts: names(title) || (!OF_TRIALS.test(title) && textsOf("method", "result").some(names)),
  };
}
