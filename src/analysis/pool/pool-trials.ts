import type { Evidence } from "../../domain/evidence.js";
import type { Amount, Pool, Unpooled } from "../../domain/pool.js";
import type { Run } from "../../domain/run.js";
import type { Question } from "../../judges/builtin/question.js";
import type { WeighedStudy, Weighing } from "../../judges/builtin/weigh.js";
import { withSynonyms } from "../../planning/synonyms.js";
import { checkedSource } from "../../report/outcomes/source.js";
import { IMPORTANT, namedOutcomes } from "../../report/outcomes/summary-of-findings.js";
import { absoluteEffect } from "../../stats/absolute-effect.js";
import { metaAnalyse } from "../../stats/meta-analyse.js";
import { canBePooled, type Trial, trialsAmong } from "./eligibility.js";
import { gapsInPool, gapsInSearch, largerReviews } from "./exploratory.js";
import { type Material, readTrial, withFullText } from "./readings.js";
import { type Selection, selectRows } from "./select-rows.js";

export type Pooling = { analyses: Pool[]; unpooled?: Unpooled };

const FEWEST_TRIALS = 2;
const RATIOS = ["HR", "RR", "OR"] as const;
const ALSO_COUNTED = [["pain relief"], ["headache relief"], ["response"], ["recovery"], ["cure"], ["healing"]];

const amountOf = (trials: readonly { participants: number | null }[]): Amount => ({
  trials: trials.length,
  participants: trials.reduce((sum, { participants }) => sum + (participants ?? 0), 0),
});

/** A trial with no events, or only events, says nothing about a ratio. */
const informativeIn = ({ inputs }: Selection): number =>
  inputs.filter(({ row }) => !("eventsT" in row) || ![0, row.nT + row.nC].includes(row.eventsT + row.eventsC)).length;

const fullestFirst = (a: Selection, b: Selection): number =>
  informativeIn(b) - informativeIn(a) || amountOf(b.inputs).participants - amountOf(a.inputs).participants;

/** Counts, and then the reported ratio that most trials give, if it reaches a trial that the counts do not. */
function selectAll(trials: readonly Trial[], question: Question, material: Material): Selection[] {
  const read = trials.map((trial) => readTrial(trial, question, material));
  const counts = selectRows(read, "counts", question);
  const counted = new Set(informativeIn(counts) >= FEWEST_TRIALS ? counts.inputs.map(({ row }) => row.label) : []);
  const ratios = RATIOS.map((kind) => selectRows(read, kind, question))
    .filter(({ inputs }) => inputs.some(({ row }) => !counted.has(row.label)))
    .sort(fullestFirst);
  return [counts, ...ratios.slice(0, 1)];
}

/** Trials count deaths, and a ratio of survivors would hide a large effect where few die. */
const countedAs = (outcome: string[]): string[] =>
  /^(?:overall )?survival$/i.test(outcome[0] ?? "") ? withSynonyms(["mortality"]) : outcome;

type Chosen = { outcome: string; selection: Selection };

function chooseOutcomes(trials: readonly Trial[], question: Question, material: Material): Chosen[] {
  const on = (outcome: string[], given: Material): Chosen[] =>
    selectAll(trials, { ...question, outcome }, given).map((selection) => ({ outcome: outcome[0] ?? "", selection }));
  const { fullTexts } = material;
  if (asksOneOutcome(question)) {
    const counted = on(countedAs(question.outcome), material);
    if (countedAs(question.outcome) === question.outcome) return counted;
    // Hazards go under the name of survival.
    const most = Math.max(...counted.map(({ selection }) => informativeIn(selection)));
    const hazards = on(question.outcome, { fullTexts }).filter(({ selection }) => selection.kind === "HR");
    return [...counted, ...hazards.filter(({ selection }) => informativeIn(selection) > most)];
  }
  if (question.outcome.length > 0)
    return namedOutcomes(question).flatMap((terms) => on(countedAs(terms), { fullTexts }));
  return [...IMPORTANT.map(([terms]) => terms), ...ALSO_COUNTED]
    .flatMap((terms) => on(terms, { fullTexts }).slice(0, 1))
    .sort((a, b) => fullestFirst(a.selection, b.selection))
    .slice(0, 1);
}

/** Reads one study as pooling will. */
export function readFiguresOf(study: WeighedStudy, question: Question): void {
  chooseOutcomes(trialsAmong([study], question), question, {});
}

export const asksOneOutcome = (question: Question): boolean =>
  question.outcome.length > 0 && namedOutcomes(question).length <= 1;

/** With no outcome named, a question about harm has its own table, and no one outcome could stand for it. */
export const wantsPool = (question: Question): boolean =>
  canBePooled(question) && (question.outcome.length > 0 || question.asks === "benefit");

function quoteEstimate({ record, estimateQuote, quotes }: WeighedStudy): Pool["review"] {
  const [source] = [estimateQuote ?? [], quotes].flat().flatMap((text) => checkedSource(record, text) ?? []);
  return source && { evidenceId: source.evidenceId, quote: source.quote };
}

function toPool({ outcome, selection }: Chosen, run: Run, { studies }: Weighing, question: Question): Pool {
  const { kind, inputs, leftOut } = selection;
  const result = metaAnalyse(
    inputs.map(({ row }) => row),
    { measure: kind === "counts" ? "RR" : kind, model: "reml" },
  );
  const held = amountOf(inputs);
  const holding = { inputs, leftOut, held, eligible: amountOf([...inputs, ...leftOut.filter((t) => t.eligible)]) };
  const [review] = largerReviews(studies, held);
  const isAsked = asksOneOutcome(question);
  // On harms the judge counts cohorts beside trials, which are often too small and short to show them.
  const cohorts = studies.filter(({ weight, appraisal }) => weight > 0 && appraisal.design === "observational");
  const isOutweighed =
    ["harm", "safety", "increase"].includes(question.asks) &&
    amountOf(cohorts.map(({ appraisal }) => appraisal)).participants > held.participants;
  const exploratory = [
    ...gapsInSearch(run),
    ...gapsInPool(holding, review),
    ...(isOutweighed ? ["observational studies, which count on harms, hold more patients"] : []),
  ];
  return {
    ...result,
    absolute: result.controlRisk ? absoluteEffect(result, result.controlRisk) : undefined,
    outcome,
    role: exploratory.length > 0 ? "exploratory" : isAsked ? "answer" : "context",
    outcomeAsked: question.outcome.length > 0,
    exploratory,
    ...holding,
    review: review && isAsked ? quoteEstimate(review) : undefined,
  };
}

/** The papers of eligible trials whose figures the rules could not read, the largest first, and what to look for. */
export function unreadPapers(
  { studies }: Weighing,
  asked: Question,
  material: Material,
): { papers: Evidence[]; question: Question } {
  const question = { ...asked, outcome: countedAs(asked.outcome) };
  const trials = (asksOneOutcome(asked) ? trialsAmong(studies, asked) : [])
    .map((trial) => readTrial(trial, question, material))
    .filter(({ barred, design }) => !barred && !design);
  const papers = trials
    .filter(({ readings }) => readings.length === 0)
    .sort((a, b) => (b.study.appraisal.participants ?? 0) - (a.study.appraisal.participants ?? 0))
    .flatMap(({ reports }) => reports.find(({ registration }) => !registration) ?? []);
  return {
    papers: trials.length < FEWEST_TRIALS ? [] : papers.map((paper) => withFullText(paper, material)),
    question,
  };
}

/** Pools the randomised trials that a run found; see docs/reference/pooling.md. */
export function poolTrials(run: Run, weighing: Weighing, question: Question, material: Material): Pooling {
  if (!wantsPool(question)) return { analyses: [] };
  const chosen = chooseOutcomes(trialsAmong(weighing.studies, question), question, material);
  const pools = chosen
    .filter(({ selection }) => informativeIn(selection) >= FEWEST_TRIALS)
    .map((each) => toPool(each, run, weighing, question));
  const deciding = pools.find(({ role }) => role === "answer");
  const analyses = pools.map((pool): Pool => {
    return pool.role === "answer" && pool !== deciding ? { ...pool, role: "context" } : pool;
  });
  const [fullest] = chosen.map(({ selection }) => selection).sort(fullestFirst);
  if (analyses.length > 0 || !fullest) return { analyses };
  return { analyses, unpooled: { usable: informativeIn(fullest), leftOut: fullest.leftOut } };
}
