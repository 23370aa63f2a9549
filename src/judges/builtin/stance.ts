import type { Stance } from "../../domain/report.js";
import { BAD_THING, GOOD_THING } from "../../text/vocabulary.js";
import { words } from "../../text/words.js";
import { type Change, opposite } from "./change.js";
import type { Question } from "./question.js";

/** A change, and whether a patient wants more (1) or less (-1) of the thing that changed; 0 if unknown. */
export type Effect = { change: Change; valence: number };

/** 1 for a thing that a patient wants more of, -1 for less, 0 if unknown. The last noun rules: "pain relief" is good. */
export function valenceOf(list: readonly string[]): number {
  const valences = list.map((word, at) =>
    // The "density" of a lipoprotein is only its name.
    /^lipoprotein/.test(list[at + 1] ?? "") ? 0 : Number(GOOD_THING.test(word)) - Number(BAD_THING.test(word)),
  );
  let at = valences.findIndex(Boolean);
  while (at >= 0 && valences[at + 1]) at++;
  const timed = /\btimes? (?:to|until)\b/.test(list.slice(0, Math.max(0, at)).join(" "));
  return (valences[at] ?? 0) * (timed ? -1 : 1);
}

export function outcomeValence({ outcome, asks }: Question): number {
  return valenceOf(words(outcome[0] ?? "")) || (asks === "decrease" ? -1 : 0);
}

/** The change in the outcome as the question names it: better survival is lower mortality. */
export function movement({ change, valence }: Effect, question: Question): Change | undefined {
  const wanted = outcomeValence(question);
  if (change === "better" || change === "worse") {
    if (wanted === 0) return question.asks === "increase" && change === "better" ? "up" : undefined;
    return (change === "better") === wanted > 0 ? "up" : "down";
  }
  return wanted * valence < 0 ? opposite(change) : change;
}

/** Whether the change is good for the patient. Trials mostly count what is bad, so less of an unknown thing is good. */
function merit({ change, valence }: Effect, question: Question): Change | undefined {
  if (change !== "up" && change !== "down") return change;
  const sign = valence || outcomeValence(question) || (change === "down" ? -1 : 0);
  if (sign === 0) return undefined;
  return (change === "up") === sign > 0 ? "better" : "worse";
}

/** To be as safe as another treatment is not to be safer. */
export const asksIfSafer = ({ asks, text }: Question): boolean =>
  asks === "safety" && /\b(?:safer|better tolerated|less \w+) than\b/i.test(text);

/** What a change means for the question, or undefined if it does not say. */
export function toStance(found: Effect, question: Question): Stance | undefined {
  const { change } = found;
  if (change === "unclear") return "uncertain";
  const yesIf = (actual: Change | undefined, ...wanted: Change[]): Stance | undefined => {
    if (actual === undefined || actual === "differs") return undefined;
    return wanted.includes(actual) ? "yes" : "no";
  };
  if (question.kind === "direction") {
    const directions: Partial<Record<Change, Stance>> = { up: "higher", down: "lower", none: "no-difference" };
    return directions[movement(found, question) ?? "differs"];
  }
  switch (question.asks) {
    case "increase":
      return change === "differs" ? "yes" : yesIf(movement(found, question), "up");
    case "decrease":
      return yesIf(movement(found, question), "down");
    case "benefit":
      return yesIf(merit(found, question), "better");
    case "harm":
      return yesIf(merit(found, question), "worse");
    case "safety":
      return yesIf(merit(found, question), "better", ...(asksIfSafer(question) ? [] : (["none"] as const)));
    case "equivalence":
      return change === "none" ? "yes" : "no";
    default:
      return change === "none" ? "no" : "yes";
  }
}
