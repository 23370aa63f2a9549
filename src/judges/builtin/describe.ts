import type { Answer } from "../../domain/judge.js";
import type { Pool } from "../../domain/pool.js";
import type { Design } from "../../domain/report.js";
import { formatValue, MEASURE_NAMES } from "../../stats/wording.js";
import { isInactiveControl } from "../../text/controls.js";
import { capitalise, countOf, listOf } from "../../text/phrases.js";
import { propositionOf } from "./agreement/proposition.js";
import type { Question } from "./question.js";
import { safeAnswer } from "./safety.js";
import { asksIfSafer } from "./stance.js";
import type { WeighedStudy, Weighing } from "./weigh.js";

export const DESIGN_NAMES: Record<Design, [one: string, many?: string]> = {
  "systematic-review": ["systematic review"],
  rct: ["randomised trial"],
  "non-randomized": ["non-randomised trial"],
  observational: ["observational study", "observational studies"],
  "case-report": ["case report"],
  animal: ["animal study", "animal studies"],
  "in-vitro": ["laboratory study", "laboratory studies"],
  protocol: ["protocol"],
  review: ["narrative review"],
  other: ["paper of unclear design", "papers of unclear design"],
};

/** "2 systematic reviews and 5 randomised trials". */
export function countByDesign(studies: readonly WeighedStudy[]): string {
  return listOf(
    Object.entries(DESIGN_NAMES).flatMap(([design, [one, many]]) => {
      const count = studies.filter(({ appraisal }) => appraisal.design === design).length;
      return count > 0 ? [countOf(count, one, many)] : [];
    }),
  );
}

/** What the evidence shows if the answer is this one, in the question's own words. */
function whatIsShown(answer: Answer, question: Question): string {
  const { asks, kind, intervention, condition, outcome, comparator } = question;
  const [subject = "it", measured, rival] = [intervention[0], outcome[0], comparator[0]];
  const setting = `${condition[0] ? ` in ${condition[0]}` : ""}${rival ? `, compared with ${rival}` : ""}`;
  const on = measured ? ` on ${measured}` : "";
  if (kind === "direction") {
    return `${answer === "no-difference" ? "no difference in" : answer} ${measured} with ${subject}${setting}`;
  }
  if (rival && !isInactiveControl(rival) && (asks === "benefit" || asksIfSafer(question))) {
    const gain =
      asks === "benefit"
        ? `advantage of ${subject} over ${rival}${on}`
        : `advantage in safety of ${subject} over ${rival}`;
    return `${answer === "yes" ? "an" : "no"} ${gain}${condition[0] ? ` in ${condition[0]}` : ""}`;
  }
  const shown: Record<Question["asks"], [yes: string, no: string]> = {
    benefit: [`a benefit of ${subject}${on}`, `no benefit of ${subject}${on}`],
    harm: [`harm from ${subject}`, `no harm from ${subject}`],
    safety: [`no excess of harms with ${subject}`, `an excess of harms with ${subject}`],
    increase: [`an increase in ${measured} with ${subject}`, `no increase in ${measured} with ${subject}`],
    decrease: [`a reduction in ${measured} with ${subject}`, `no reduction in ${measured} with ${subject}`],
    difference: [
      `a link between ${subject} and ${measured ?? "the outcome"}`,
      `no link between ${subject} and ${measured ?? "the outcome"}`,
    ],
    equivalence: [`no difference with ${subject}${on}`, `a difference with ${subject}${on}`],
    other: ["this being so", "this not being so"],
  };
  return `${shown[asks][answer === "yes" ? 0 : 1]}${asks === "other" ? "" : setting}`;
}

/** "Is it necessary?" and "Is it an alternative?" are searched for as benefits, but do not ask for one. */
const isMoreThanAnEffect = (question: Question): boolean =>
  question.asks === "benefit" && ["need", "same"].includes(propositionOf(question).sense);

const DOUBTS = {
  conflicting: "the studies found disagree",
  imprecise: "the studies found are too small or imprecise to show or rule out an important effect",
  incomplete: "the trials whose figures could be pooled may be only part of the evidence",
  indirect: "the studies found gave it only with another treatment, or measured at another time",
  "one-study": "only one study speaks against it, and gives no interval for this treatment that would rule out a rise",
  praise: "the studies found call it safe or well tolerated, but no trial read counts its harms against a control",
  "trade-off": "some harms were more common with it than without it, so it cannot simply be called safe",
  undecided: "the studies found do not come down on either side",
  weak: "only case reports, narrative reviews or papers of unclear design answer it, and they cannot show an effect",
};

/** The answer as one sentence. Code writes it, whoever judged. */
export function describeAnswer(answer: Answer, question: Question, doubt?: Weighing["doubt"]): string {
  if (answer === null) return "This is an open question, so the findings are given by theme.";
  if (answer === "insufficient") return "Insufficient evidence: no study that was found answers this question.";
  if (answer === "uncertain")
    return `Uncertain: ${doubt ? DOUBTS[doubt] : "the studies found conflict or are too weak to settle it"}.`;
  // The question's own words cannot safely be made into a statement here.
  if (question.kind === "yes-no" && (question.asks === "other" || isMoreThanAnEffect(question)))
    return `${capitalise(answer)}: the conclusions of the studies found ${answer === "yes" ? "support" : "speak against"} this.`;
  const caveat = answer === safeAnswer(question) ? ", though studies miss rare and late harms" : "";
  return `${capitalise(answer.replace("-", " "))}: the evidence found points to ${whatIsShown(answer, question)}${caveat}.`;
}

/** "risk ratio 0.93 (95% CI 0.81 to 1.06)". */
export function describeEstimate(pool: Pool): string {
  const [estimate, low, high] = [pool.estimate, pool.ciLow, pool.ciHigh].map((value) => formatValue(value, pool));
  return `${MEASURE_NAMES[pool.measure]} ${estimate} (95% CI ${low} to ${high})`;
}

/** What the answer rests on, as one sentence; empty if nothing. */
export function describeBasis({ answer, studies, pool }: Weighing): string {
  if (pool) {
    const { trials, participants } = pool.held;
    const people = pool.inputs.every((input) => input.participants)
      ? ` of ${countOf(participants, "participant")}`
      : "";
    return `This rests on ${countOf(trials, "randomised trial")}${people}: pooled ${describeEstimate(pool)}.`;
  }
  const counted = studies.filter(({ weight }) => weight > 0);
  if (counted.length === 0) {
    const markers = studies.filter(({ excluded }) => excluded === "surrogate");
    if (markers.length > 0)
      return `The search found ${countByDesign(markers)} on markers, which cannot say what happens to patients.`;
    const laboratory = studies.filter(({ excluded }) => excluded === "preclinical");
    return laboratory.length > 0
      ? `The search found ${countByDesign(laboratory)}, which cannot answer for people.`
      : "";
  }
  if (answer === null) return `They come from ${countByDesign(counted)}.`;
  const unsure = counted.filter(({ stance, imprecise }) => stance === "uncertain" || imprecise);
  const agreeing = counted.filter((study) => study.stance === answer && !unsure.includes(study));
  if (answer === "no-difference" && agreeing.length === 0)
    return `This rests on ${countByDesign(counted)}, and a difference that matters has not been ruled out.`;
  if (answer === "uncertain" || agreeing.length === 0) return `This rests on ${countByDesign(counted)}.`;
  const opposed = counted.length - agreeing.length - unsure.length;
  const others = [
    opposed > 0 && `${countOf(opposed, "other points", "others point")} another way`,
    unsure.length > 0 && `${countOf(unsure.length, "other is", "others are")} inconclusive`,
  ].filter((part) => part !== false);
  const earlier = studies.filter(({ setAside }) => setAside === "in-review");
  const behind = earlier.length > 0 ? `, with ${countOf(earlier.length, "earlier trial")} not counted again` : "";
  return `This rests on ${countByDesign(agreeing)}${behind}${others.length > 0 ? `; ${listOf(others)}` : ""}.`;
}

export function describeVerdict(weighing: Weighing, question: Question): string {
  return `${describeAnswer(weighing.answer, question, weighing.doubt)} ${describeBasis(weighing)}`.trim();
}
