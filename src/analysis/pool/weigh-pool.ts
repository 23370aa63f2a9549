import type { Pool } from "../../domain/pool.js";
import { FEWEST_PEOPLE, type Verdict } from "../../judges/builtin/decide.js";
import { invert, isTooWide, type Ratio, sideOfRatio } from "../../judges/builtin/precision.js";
import type { Question } from "../../judges/builtin/question.js";
import { toStance } from "../../judges/builtin/stance.js";
import { isSufficient, type WeighedStudy, type Weighing, weightOf } from "../../judges/builtin/weigh.js";
import { isHeterogeneous } from "../../judges/certainty/concerns.js";
import { withSynonyms } from "../../planning/synonyms.js";
import type { Interval } from "../../stats/wording.js";
import { asksOneOutcome } from "./pool-trials.js";

/** For the outcome as the question names it. Fewer deaths, or a lower hazard, are more survival. */
function ratioOf({ estimate, ciLow, ciHigh }: Interval, pool: Pool, { outcome: [asked = ""] }: Question): Ratio {
  const ratio = { value: estimate, low: ciLow, high: ciHigh };
  const countsFailures = pool.outcome === "mortality" || pool.measure === "HR";
  return countsFailures && /\bsurvival\b/i.test(asked) ? invert(ratio) : ratio;
}

function readRatio(ratio: Ratio, question: Question): Pick<WeighedStudy, "stance" | "isNull" | "imprecise"> {
  const side = sideOfRatio(ratio);
  const stance = toStance({ change: side === 0 ? "none" : side > 0 ? "up" : "down", valence: 0 }, question);
  return { stance, isNull: side === 0, imprecise: side === 0 && isTooWide(ratio, question) };
}

function verdictOf(pool: Pool, question: Question): Verdict {
  const joint = ratioOf(pool, pool, question);
  const { stance, isNull, imprecise } = readRatio(joint, question);
  const verdict = { joint, agreement: 1 - pool.I2 / 200 };
  const doubted = (doubt: Verdict["doubt"]): Verdict => ({ ...verdict, answer: "uncertain", doubt });
  if (isNull && isHeterogeneous(pool) && imprecise) return doubted("conflicting");
  const isTiny = pool.participants !== undefined && pool.participants < FEWEST_PEOPLE;
  if (imprecise || isTiny) return doubted("imprecise");
  // More of an outcome that may be good or bad says nothing of benefit.
  return stance ? { ...verdict, answer: stance, doubt: undefined } : doubted("undecided");
}

const placeIn = ({ inputs }: Pool, { records }: WeighedStudy): number =>
  inputs.findIndex(({ evidenceId }) => records.some(({ id }) => id === evidenceId));

/** A pooled trial counts by its figures, and whatever else the judge counted gives way to the pool. */
function recount(study: WeighedStudy, pool: Pool, question: Question): WeighedStudy {
  const at = placeIn(pool, study);
  if (at < 0) {
    if (study.weight === 0 && study.setAside !== "in-review" && study.setAside !== "older-review") return study;
    const reasons = { "systematic-review": "smaller-review", rct: "not-pooled" } as const;
    const { design } = study.appraisal;
    return {
      ...study,
      weight: 0,
      setAside: design in reasons ? reasons[design as keyof typeof reasons] : "weaker-design",
    };
  }
  const effect = pool.studies.find(({ index }) => index === at);
  const reading = effect ? readRatio(ratioOf(effect, pool, question), question) : { stance: "uncertain" as const };
  // A sentence that the judge read another way than the figures must not stand under their heading.
  const quotes = reading.stance === study.stance || study.stance === "uncertain" ? study.quotes : [];
  const participants = pool.inputs[at]?.participants ?? study.appraisal.participants;
  const appraisal = { ...study.appraisal, design: "rct" as const, participants };
  return {
    ...study,
    ...reading,
    quotes,
    appraisal,
    weight: weightOf(appraisal),
    excluded: undefined,
    setAside: undefined,
  };
}

/** The judge's weighing, once the pooled figures have had their say. */
export function weighWithPools(weighing: Weighing, pools: readonly Pool[], question: Question): Weighing {
  const pool = pools.find(({ role }) => role === "answer");
  if (!pool) {
    const [first] = pools;
    if (first && !first.outcomeAsked) return besideOneOutcome(weighing, first, question);
    return first && asksOneOutcome(question) ? tempered(weighing, first, question) : weighing;
  }
  const studies = weighing.studies.map((study) => recount(study, pool, question)).sort((a, b) => b.weight - a.weight);
  const verdict = verdictOf(pool, question);
  return { ...verdict, sufficient: verdict.answer !== "uncertain" && isSufficient(studies), studies, pool };
}

/** An exploratory pool settles nothing. But an answer that rests on its trials alone cannot stand against it. */
function tempered(weighing: Weighing, pool: Pool, question: Question): Weighing {
  const knowsMore = weighing.studies.some((study) => study.weight > 0 && placeIn(pool, study) < 0);
  if (knowsMore || ["uncertain", verdictOf(pool, question).answer].includes(weighing.answer)) return weighing;
  const studies = weighing.studies.map((study) => (placeIn(pool, study) < 0 ? study : recount(study, pool, question)));
  studies.sort((a, b) => b.weight - a.weight);
  return { ...weighing, answer: "uncertain", doubt: "incomplete", sufficient: false, studies };
}

/** An outcome that was not asked about gives no answer, but can take one away that it plainly speaks against. */
function besideOneOutcome(weighing: Weighing, pool: Pool, asked: Question): Weighing {
  if (weighing.answer !== "yes" && weighing.answer !== "no") return weighing;
  const outcome = withSynonyms([pool.outcome]);
  const { stance, isNull, imprecise } = readRatio(ratioOf(pool, pool, asked), { ...asked, outcome });
  const restsOnIt = weighing.studies.every(
    (study) =>
      study.weight === 0 ||
      (placeIn(pool, study) >= 0 && outcome.some((name) => study.quotes[0]?.toLowerCase().includes(name))),
  );
  const doubted = (doubt: Verdict["doubt"]): Weighing => ({
    ...weighing,
    answer: "uncertain",
    doubt,
    sufficient: false,
  });
  if (!isNull && stance && stance !== weighing.answer && (restsOnIt || pool.role === "context"))
    return doubted("conflicting");
  return imprecise && restsOnIt ? doubted("imprecise") : weighing;
}
