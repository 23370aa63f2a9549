import type { Concepts, Understanding } from "../domain/concepts.js";
import type { Model, ModelCallOptions } from "../domain/model.js";
import { type Fallback, firstAnswer } from "../models/first-answer.js";
import { buildPlanRequest } from "../prompts/plan.js";
import { stems } from "../text/words.js";

const CONCEPTS = ["intervention", "condition", "outcome", "comparator"] as const;
const MAX_ADDED_TERMS = 5;
const PLAIN_TERM = /^[\p{L}\p{N}][\p{L}\p{N} '’,./+-]{1,59}$/u;
const OPERATOR = /\b(?:AND|OR|NOT)\b/;
const NAMES_NOTHING = new Set(
  stems(`drug medication medicine treatment treat therapy intervention existing patient people disease condition
    effective effectiveness efficacy effect benefit outcome help work safe`),
);

/**
 * Widens the rules' reading with a model's synonyms, and with concepts that the rules missed. It only adds: the rules'
 * terms stay first, and what kind of question it is stays their call. Never throws; with no usable plan, `byRules`.
 */
export async function planWithModel(
  question: string,
  byRules: Understanding,
  models: readonly Model[],
  options: ModelCallOptions = {},
): Promise<{ understanding: Understanding; fallbacks: Fallback[] }> {
  const { output, model, fallbacks } = await firstAnswer(models, () => buildPlanRequest(question), options);
  if (!output || model === undefined) return { understanding: byRules, fallbacks };
  const concepts = merge(question, byRules, output);
  if (concepts) return { understanding: { ...byRules, ...concepts, planner: model }, fallbacks };
  const reason = "Its search plan did not keep to the words of the question.";
  return { understanding: byRules, fallbacks: [...fallbacks, { from: model, reason }] };
}

/** Undefined if no concept of the plan is anchored in the question. */
function merge(question: string, byRules: Concepts, plan: Concepts): Concepts | undefined {
  const merged = { ...byRules };
  let anchored = false;
  for (const concept of CONCEPTS) {
    const own = byRules[concept];
    const elsewhere = CONCEPTS.filter((other) => other !== concept).flatMap((other) => merged[other]);
    // Terms of one concept are alternatives, so another concept's name among them would make the subject optional.
    const terms = plan[concept]
      .map((term) => term.trim())
      .filter((term) => isSearchable(term) && !elsewhere.some((other) => holds(other, term)));
    const anchor = terms.find(
      (term) =>
        holds(question, term) && (own.length === 0 || own.some((mine) => holds(mine, term) || holds(term, mine))),
    );
    if (!anchor) continue;
    anchored = true;
    const subject = own[0] ?? anchor;
    const kept = [anchor, ...terms.filter((term) => !isBroader(term, anchor))].filter((term) =>
      keepsMarks(subject, term),
    );
    merged[concept] = withNew(own, kept);
  }
  return anchored ? merged : undefined;
}

export function isSearchable(term: string): boolean {
  return PLAIN_TERM.test(term) && !OPERATOR.test(term) && stems(term).some((word) => !NAMES_NOTHING.has(word));
}

/** Whether the words of `term` stand together in `text`. */
function holds(text: string, term: string): boolean {
  return ` ${stems(text).join(" ")} `.includes(` ${stems(term).join(" ")} `);
}

/** "Cancer" for "breast cancer". */
function isBroader(term: string, anchor: string): boolean {
  return holds(anchor, term) && !holds(term, anchor);
}

const ROMAN: Record<string, string> = { i: "1", ii: "2", iii: "3", iv: "4" };
const MARKS = [/^\d/, /^(?:\p{L}|alpha|beta|gamma|delta)$/u];

/** False if the term changes or drops a letter or number of the subject. "Retinol" may stand for "vitamin A". */
function keepsMarks(subject: string, term: string): boolean {
  const read = (text: string): string[] =>
    stems(text).map((word) => (Object.hasOwn(ROMAN, word) ? (ROMAN[word] as string) : word));
  const [ours, theirs] = [read(subject), read(term)];
  const isAnotherName = !theirs.some((word) => ours.includes(word) || MARKS.some((mark) => mark.test(word)));
  return (
    isAnotherName ||
    MARKS.every((mark) => {
      const marks = (all: string[]): string => [...new Set(all.filter((word) => mark.test(word)))].sort().join();
      return marks(ours) === "" || marks(ours) === marks(theirs);
    })
  );
}

function withNew(own: string[], offered: string[]): string[] {
  const terms = [...own];
  for (const term of offered) {
    if (!terms.some((known) => known.toLowerCase() === term.toLowerCase())) terms.push(term);
  }
  return terms.slice(0, own.length + MAX_ADDED_TERMS);
}
