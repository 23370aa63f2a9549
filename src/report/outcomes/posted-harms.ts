import type { Evidence } from "../../domain/evidence.js";
import type { Risk } from "../../domain/outcomes.js";
import type { AdverseEvent } from "../../domain/posted-results.js";
import { NAMED } from "../../judges/builtin/focus.js";
import { pickArms } from "../../judges/builtin/posted-arms.js";
import type { Focus } from "../../judges/builtin/question.js";
import { Z_95 } from "../../stats/scale.js";
import { coverage, termUnits } from "../../text/terms.js";
import { nameOf } from "./harm-groups.js";
import { harmName, SERIOUS_EVENTS } from "./harm-names.js";
import type { HarmReport } from "./read-harms.js";

type Counts = AdverseEvent["groups"][number];

const TOTALS = { deaths: "mortality", serious: SERIOUS_EVENTS, other: "non-serious adverse events" };
/** A table lists hundreds of things that befell one or two people. */
const FEWEST_AFFECTED = 5;

const rateOf = ({ affected, atRisk }: Counts): number => affected / atRisk;

/** A test of two proportions at the 5% level, with Yates's correction. */
function directionOf(treated: Counts, control: Counts): Risk["direction"] {
  const pooled = (treated.affected + control.affected) / (treated.atRisk + control.atRisk);
  const smallness = 1 / treated.atRisk + 1 / control.atRisk;
  const gap = rateOf(treated) - rateOf(control);
  if (Math.abs(gap) - smallness / 2 <= Z_95 * Math.sqrt(pooled * (1 - pooled) * smallness))
    return "no-clear-difference";
  return gap > 0 ? "more" : "fewer";
}

/**
 * A registry's totals, and the events that were commoner with the drug or that the question names. Nothing where the
 * drug's group and its control cannot be told.
 */
export function postedHarms({ registration, content }: Evidence, focus: Focus): HarmReport[] {
  const { question, covers } = focus;
  if (!registration?.results || covers.condition < NAMED) return [];
  const enrolled = registration.enrollmentType === "ACTUAL" ? registration.enrollment : undefined;
  const illnesses = [...registration.conditions, ...question.condition];
  return registration.results.adverseEvents.flatMap(({ kind, term, groups, line }): HarmReport[] => {
    const arms = pickArms(groups, question, enrolled);
    if (!arms) return [];
    const { intervention: treated, comparator: control } = arms;
    const name = term ? harmName(term) : TOTALS[kind];
    const isAsked = question.outcome.some((asked) => name.includes(harmName(asked)));
    const isExcess = treated.affected >= FEWEST_AFFECTED && rateOf(treated) > rateOf(control);
    if (term && !isAsked && (!isExcess || coverage(illnesses, new Set(termUnits(term))) >= 0.99)) return [];
    // Fewer deaths may be what the drug is for.
    if (kind === "deaths" && !isAsked && rateOf(treated) <= rateOf(control)) return [];
    const named = question.intervention.filter((drug) => treated.title.toLowerCase().includes(drug.toLowerCase()));
    const risk: Risk = {
      treated: `${treated.affected} of ${treated.atRisk}`,
      control: `${control.affected} of ${control.atRisk}`,
      comparator: /placebo/i.test(control.title) ? "placebo" : "control",
      direction: directionOf(treated, control),
    };
    const harm = term && kind === "serious" ? `${name} (serious)` : name;
    return [{ harm, drug: named[0] ? nameOf(named[0], focus, content) : treated.title, risk, sentence: line }];
  });
}
