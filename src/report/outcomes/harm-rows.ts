import { appraiseRecord, isPreclinical } from "../../appraisal/appraise.js";
import type { HarmRow } from "../../domain/outcomes.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { focusOn } from "../../judges/builtin/focus.js";
import type { Question } from "../../judges/builtin/question.js";
import { type WeighedStudy, type Weighing, weightOf } from "../../judges/builtin/weigh.js";
import type { RatingOptions } from "../../judges/certainty/rate.js";
import { isDrugClass } from "../../text/drug-names.js";
import { ANY_EVENT, findHarms, HARM_CUE, harmName, isGrave } from "./harm-names.js";
import { postedHarms } from "./posted-harms.js";
import { isUntreated, rateHarm, type StudyHarm } from "./rate-harm.js";
import { readHarms } from "./read-harms.js";
import { checkedSource } from "./source.js";

const BLAMES = /\b(?:caus\w+|induc\w+|lead to|trigger|risks? (?:of|for))\b/i;

export function asksAboutHarms({ asks, text, outcome }: Question): boolean {
  if (asks === "harm" || asks === "safety") return true;
  const namesHarm = findHarms(outcome[0] ?? "").some(({ harm }) => !isGrave(harm));
  return asks === "increase" && outcome.length > 0 && (namesHarm || BLAMES.test(text));
}

/** Each drug of "A and B" by itself, and no outcome where the question asks for any harm. */
function forHarms(question: Question): Question {
  const drugs = [...question.intervention, ...question.comparator.filter((term) => !isUntreated(term))];
  const isAny = question.outcome.some((term) =>
    findHarms(term).some(({ harm, start }) => harm === ANY_EVENT && start === 0),
  );
  return {
    ...question,
    intervention: drugs.flatMap((term) => term.split(/,? (?:and|or) |, /)),
    comparator: [],
    outcome: isAny ? [] : question.outcome.filter((term) => !HARM_CUE.test(term) || findHarms(term).length > 0),
  };
}

/** A study speaks through its main paper and through its registration's tables. */
function reportsOf(study: WeighedStudy, question: Question): StudyHarm[] {
  if (study.records.some(({ retracted }) => retracted) || isPreclinical(study.appraisal)) return [];
  const paper = study.records.find(({ registration }) => !registration);
  const posted = study.records.find(({ registration }) => registration?.results);
  return [paper, posted].flatMap((record) => {
    if (!record || (record === paper && appraiseRecord(record).design === "protocol")) return [];
    const focus = focusOn(record, question);
    const reports = record === posted ? postedHarms(record, focus) : focus.onTopic ? readHarms(record, focus) : [];
    const appraisal = appraiseRecord(record);
    return reports.map((report) => ({ ...report, study: { ...study, record, appraisal } }));
  });
}

/** A comparison with no treatment tells most, and figures tell more than words. */
function detailOf({ risk }: Pick<HarmRow, "risk">): number {
  const hasFigures = Boolean(risk.control || risk.estimate);
  if (isUntreated(risk.comparator)) return hasFigures ? 5 : 4;
  return hasFigures ? 3 : risk.treated ? 2 : Number(Boolean(risk.comparator));
}

function toRow(reports: readonly StudyHarm[], question: Question, options: RatingOptions): HarmRow[] {
  const ranked = reports.toSorted(
    (a, b) => detailOf(b) - detailOf(a) || weightOf(b.study.appraisal) - weightOf(a.study.appraisal),
  );
  for (const shown of ranked) {
    const { harm, drug, risk, study, sentence } = shown;
    const source = checkedSource(study.record, sentence);
    if (!source) continue;
    const others = ranked.filter((other) => other.study.records !== study.records);
    const { design, participants } = study.appraisal;
    const alsoIn = [...new Set(others.map((other) => other.study.record.id))];
    const rating = rateHarm(shown, others, question, options);
    return [
      {
        harm,
        drug,
        risk,
        design: `${DESIGN_NAMES[design][0]}${study.record.registration ? " (registry table)" : ""}`,
        participants,
        source,
        alsoIn,
        rating,
      },
    ];
  }
  return [];
}

function merit({ risk, alsoIn }: HarmRow): number {
  const excess = risk.direction && { more: 2, "no-clear-difference": -2, fewer: -2 }[risk.direction];
  return detailOf({ risk }) + (excess ?? 0) + Math.log2(1 + alsoIn.length);
}

/** A against B needs no second row for B against A. */
const mirrors = (one: HarmRow, other: HarmRow): boolean =>
  one.harm === other.harm && one.risk.comparator === other.drug && one.source.quote === other.source.quote;

/** Asked about A against B, what B does against C is beside the point. */
function setsAgainstThirdDrug(
  { risk: { comparator } }: StudyHarm,
  asked: Question,
  { intervention }: Question,
): boolean {
  if (!comparator || isUntreated(comparator) || asked.comparator.every(isUntreated)) return false;
  const isAsked = intervention.some((term) => term.toLowerCase().includes(comparator.toLowerCase()));
  return !isAsked && !intervention.some(isDrugClass);
}

/** A row for each harm of each drug, from the study that tells most about it. The best-supported harms come first. */
export function harmRows({ studies, answer }: Weighing, asked: Question, options: RatingOptions): HarmRow[] {
  const question = forHarms(asked);
  const wanted = question.outcome.flatMap((term) => term.split(/,? (?:and|or) |, /)).map(harmName);
  const byHarm = new Map<string, StudyHarm[]>();
  for (const report of studies.flatMap((study) => reportsOf(study, question))) {
    const key = `${report.harm}\n${report.drug}`;
    const isWanted = wanted.length === 0 || wanted.some((name) => report.harm.includes(name));
    if (isWanted && !setsAgainstThirdDrug(report, asked, question))
      byHarm.set(key, [...(byHarm.get(key) ?? []), report]);
  }
  const rows = [...byHarm.values()]
    .flatMap((reports) => toRow(reports, asked, options))
    .sort((a, b) => merit(b) - merit(a));
  // Under an answer on one harm, a row with neither a figure nor a comparison adds only a second, lower certainty.
  const isAnswered = wanted.length > 0 && (answer === "yes" || answer === "no");
  return rows.filter(
    (row, at) => !(isAnswered && detailOf(row) === 0) && !rows.slice(0, at).some((earlier) => mirrors(earlier, row)),
  );
}
