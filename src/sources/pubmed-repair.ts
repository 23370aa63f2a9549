import { type Clause, parseQuery, writeQuery } from "./boolean-query.js";
import { group, partsOf, quoted } from "./terms.js";

/** What PubMed says of a search: the phrases that it left out, and the query that it ran. */
export type Dropped = { phrases: string[]; translation: string };

type Operand = Clause["operand"];
/** "gone": PubMed ran none of it. "widened": PubMed ran it without something that it requires. */
type Fate = "intact" | "gone" | "widened";

const TAG = /\[[^\]]*\]$/;
const TEXT_TAG = /^(?:\[(?:tiab|ti|ab|tw|all|all fields|title|title\/abstract|text word)\])?$/i;

const tagOf = (term: string): string => TAG.exec(term)?.[0] ?? "";
const isText = (term: string): boolean => TEXT_TAG.test(tagOf(term));
const piecesOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const plain = (term: string): string => ` ${piecesOf(term.replace(TAG, "").toLowerCase()).join(" ")} `;

/** Whether the hits still answer the query: true if only alternatives or exclusions were dropped. */
export function hitsStand(query: string, dropped: Dropped): boolean {
  const clauses = parse(query);
  return isChoiceOfWords(clauses) || fateOf(clauses, lostTerms(clauses, dropped)) === "intact";
}

/** Nothing that is dropped from `a[si] OR a[tiab] OR b[si]` can widen it, and there is no phrase to loosen. */
function isChoiceOfWords(clauses: Clause[]): boolean {
  const [first] = clauses;
  if (clauses.length === 1) return typeof first?.operand === "object" && isChoiceOfWords(first.operand);
  return clauses.every(
    ({ operator, operand }, at) =>
      (at === 0 || operator === "OR") && typeof operand === "string" && /^\w+$/.test(operand.replace(TAG, "")),
  );
}

/**
 * The query with each dropped phrase as separate required words if `loosen` is set, and otherwise as matching nothing.
 * Undefined if nothing can match then.
 */
export function repairQuery(query: string, dropped: Dropped, loosen: boolean): string | undefined {
  const clauses = parse(query);
  const lost = lostTerms(clauses, dropped);
  const repaired = rewrite(clauses, (term) => (!lost.has(term) ? term : loosen ? looserForm(term) : undefined));
  return Array.isArray(repaired) ? writeQuery(repaired) : repaired;
}

/** PubMed reads operators left to right, but words side by side belong together. */
function parse(query: string): Clause[] {
  const bind = (clauses: Clause[]): Clause[] => {
    const runs: Clause[][] = [];
    for (const { operator, operand } of clauses) {
      if (operator || runs.length === 0) runs.push([]);
      runs.at(-1)?.push({ operator, operand: typeof operand === "string" ? operand : bind(operand) });
    }
    if (runs.length === 1) return runs.flat();
    return runs.flatMap((run) =>
      run.length === 1
        ? run
        : { operator: run[0]?.operator ?? "", operand: run.map(({ operand }) => ({ operator: "", operand })) },
    );
  };
  return bind(parseQuery(query));
}

function termsIn(operand: Operand): string[] {
  return typeof operand === "string" ? [operand] : operand.flatMap((clause) => termsIn(clause.operand));
}

function lostTerms(clauses: Clause[], { phrases, translation }: Dropped): Set<string> {
  const terms = termsIn(clauses);
  return new Set(
    phrases.map(plain).flatMap((phrase) => {
      const same = terms.filter((term) => plain(term) === phrase);
      if (same.length === 0)
        return terms.filter((term) => phrase.includes(plain(term)) || plain(term).includes(phrase));
      // In `x[mh] OR x[tiab]`, x may be unknown as a heading and still have been searched as text.
      const headings = same.filter((term) => !isText(term));
      return headings.length > 0 && plain(translation).includes(phrase) ? headings : same;
    }),
  );
}

function fateOf(operand: Operand, lost: Set<string>): Fate {
  if (typeof operand === "string") return lost.has(operand) ? "gone" : "intact";
  let fate: Fate | undefined;
  for (const clause of operand) {
    const next = fateOf(clause.operand, lost);
    if (fate === undefined) fate = next;
    else if (clause.operator.endsWith("NOT")) fate = fate === "intact" && next !== "widened" ? "intact" : "widened";
    else if (fate !== next) fate = clause.operator === "OR" && ![fate, next].includes("widened") ? "intact" : "widened";
  }
  return fate ?? "intact";
}

/** `replace` gives undefined for a term that matches nothing. */
function rewrite(operand: Operand, replace: (term: string) => string | undefined): Operand | undefined {
  if (typeof operand === "string") return replace(operand);
  let kept: Clause[] = [];
  for (const [index, { operator, operand: original }] of operand.entries()) {
    const next = rewrite(original, replace);
    const optional = operator === "OR" || operator.endsWith("NOT");
    if (!next) kept = optional ? kept : [];
    else if (kept.length > 0) kept.push({ operator, operand: next });
    else if (index === 0 || operator === "OR") kept = [{ operator: "", operand: next }];
  }
  return kept.length > 0 ? kept : undefined;
}

function looserForm(term: string): string | undefined {
  if (!isText(term)) return undefined;
  const text = term.replace(TAG, "");
  const parts = partsOf(text);
  const pieces = parts.length > 1 ? parts : piecesOf(text);
  // The pieces of "IL-99" or "drug X" would match papers about anything.
  const tooVague = parts.length === 1 && (text.includes(" ") || pieces.every((piece) => piece.length < 4));
  if (pieces.length < 2 || tooVague) return undefined;
  return group(
    "AND",
    pieces.map((piece) => (piece.includes(" ") ? quoted(piece) : piece) + tagOf(term)),
  );
}
