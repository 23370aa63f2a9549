import type { Fallback } from "../models/first-answer.js";
import { listOf } from "../text/phrases.js";

const WITHOUT_A_MODEL = {
  plan: "rules read the question",
  judge: "the built-in judge was used instead",
  draft: "the findings are the studies' own sentences",
};
const WITH_ANOTHER = { plan: "read the question", judge: "judged instead", draft: "wrote the findings" };

/** A step of a run, those who failed at it, and who did it in the end. */
export type Handover = { step: keyof typeof WITHOUT_A_MODEL; fallbacks?: readonly Fallback[]; doneBy: string };

/** One warning for each failure, however many steps it touched, saying what was done in its place. */
export function describeFallbacks(handovers: readonly Handover[]): string[] {
  const failures = new Map<string, Fallback & { instead: Set<string> }>();
  for (const { step, fallbacks = [], doneBy } of handovers) {
    const instead = ["builtin", "rules"].includes(doneBy) ? WITHOUT_A_MODEL[step] : `${doneBy} ${WITH_ANOTHER[step]}`;
    for (const fallback of fallbacks) {
      const key = `${fallback.from} ${fallback.reason}`;
      const failure = failures.get(key) ?? { ...fallback, instead: new Set() };
      failure.instead.add(instead);
      failures.set(key, failure);
    }
  }
  return [...failures.values()].map(
    ({ from, reason, instead }) => `${from} could not be used, so ${listOf([...instead])}. ${reason}`,
  );
}
