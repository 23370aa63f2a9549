import { phrases } from "../../appraisal/patterns.js";
import type { OutcomeRow } from "../../domain/outcomes.js";
import { countByDesign } from "../../judges/builtin/describe.js";
import type { Question } from "../../judges/builtin/question.js";
import { isTrialEvidence, type WeighedStudy, type Weighing } from "../../judges/builtin/weigh.js";
import { bodyOf } from "../../judges/certainty/body.js";
import { type RatingOptions, rateCertainty } from "../../judges/certainty/rate.js";
import { withSynonyms } from "../../planning/synonyms.js";
import { words } from "../../text/words.js";
import { checkedSource } from "./source.js";
import { namesAlone, weighOutcome } from "./weigh-outcome.js";

type Outcome = [terms: string[], cue: RegExp];

/** Outcomes that matter to patients, the gravest first, with the words that show a record to report each. */
export const IMPORTANT: Outcome[] = [
  [["mortality", "death"], phrases("mortality deaths?")],
  [["hospital admission", "hospitalisation"], phrases("hospitali[sz]\\w+ admissions?")],
  [["mechanical ventilation", "intubation"], phrases("mechanical_ventilation intubation")],
  [["stroke"], phrases("strokes?(?!_(?:volume|work|index))")],
  [["myocardial infarction"], phrases("myocardial_infarctions?")],
  [["fractures"], phrases("fractures?")],
  [["relapse", "recurrence"], phrases("relapses?")],
  [["exacerbations"], phrases("exacerbations?")],
  [["remission"], phrases("remissions?")],
  [["pain"], phrases("pain")],
  [["quality of life"], phrases("quality_of_life")],
  [["hospital stay", "length of stay"], phrases("(?:hospital|length_of)_stay")],
  [["serious adverse events"], phrases("serious_adverse")],
];
const MOST_OUTCOMES = 7;
const MOST_CITED = 5;
const CLEAR_READING = 0.5;

/** The last word of each name, cut short so that its other spellings and its plural match. */
function cueOf(terms: readonly string[]): RegExp {
  const heads = terms.map((term) => words(term).at(-1) ?? "").filter(Boolean);
  return phrases(
    heads
      .map((head) => `${head.length > 3 ? head.slice(0, Math.max(4, Math.min(head.length - 1, 9))) : head}\\w*`)
      .join(" "),
  );
}

/** The outcomes that the question itself lists, each with its synonyms. */
export function namedOutcomes({ outcome, text }: Question): string[][] {
  const typed = outcome.filter((term) => text.toLowerCase().includes(term.toLowerCase()));
  const parts = typed.flatMap((term) => term.split(/,? (?:and|or) |, /));
  const own = parts.filter((term) => !parts.some((other) => other !== term && other.includes(term)));
  const groups = [...new Set(own)].map((term) => withSynonyms([term]));
  return groups.filter(([term = ""], at) => !groups.slice(0, at).some((earlier) => earlier.includes(term)));
}

function toRow(
  [outcome, cue]: Outcome,
  studies: readonly WeighedStudy[],
  asked: Question,
  options: RatingOptions,
): OutcomeRow {
  const question: Question = { ...asked, outcome, kind: "direction", asks: "difference" };
  const weighing = weighOutcome(cue, studies, question);
  const row = { outcome: outcome[0] ?? "", studies: "", participants: null, evidenceIds: [] };
  const { counted, participants } = bodyOf(weighing);
  const { answer } = weighing;
  const source = counted
    .filter(({ stance, clarity }) => answer === "uncertain" || (stance === answer && clarity >= CLEAR_READING))
    .flatMap(({ record, quotes, estimateQuote }) =>
      [...(estimateQuote ? [estimateQuote] : []), ...quotes]
        .filter((text) => namesAlone(cue, text))
        .map((text) => ({ record, text })),
    )
    .reduce<OutcomeRow["source"]>((found, { record, text }) => found ?? checkedSource(record, text), undefined);
  if (!source) return { ...row, found: "insufficient" };
  const isDefinite = answer === "higher" || answer === "lower" || answer === "no-difference";
  // A small study that finds no difference has not shown that there is none.
  const isOpen = answer === "no-difference" && counted.every(({ imprecise }) => imprecise);
  const found = isDefinite && !isOpen ? answer : "uncertain";
  return {
    ...row,
    found,
    studies: countByDesign(counted),
    participants,
    evidenceIds: counted.slice(0, MOST_CITED).map(({ record }) => record.id),
    source,
    rating: rateCertainty({ ...weighing, answer: found }, question, options),
  };
}

/** Weighs and rates each outcome by itself. Empty where a table would only repeat the answer. */
export function summariseFindings({ studies }: Weighing, question: Question, options: RatingOptions): OutcomeRow[] {
  const onTopic = studies.filter(({ excluded }) => excluded !== "off-topic" && excluded !== "retracted");
  if (question.outcome.length > 0) {
    const named = namedOutcomes(question).slice(0, MOST_OUTCOMES);
    const rows = named.length > 1 ? named.map((terms) => toRow([terms, cueOf(terms)], onTopic, question, options)) : [];
    return rows.some(({ source }) => source) ? rows : [];
  }
  if (question.asks !== "benefit") return [];
  const trials = onTopic.filter(({ appraisal }) => isTrialEvidence(appraisal.design));
  const rows = IMPORTANT.map((outcome) => toRow(outcome, trials, question, options)).filter(({ source }) => source);
  return rows.length > 1 ? rows.slice(0, MOST_OUTCOMES) : [];
}
