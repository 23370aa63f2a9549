import type { Evidence } from "../../domain/evidence.js";
import { postedLines } from "../../domain/posted-results.js";
import { BETTER, DECREASE, INCREASE, NEGATION, NO_EFFECT, WORSE } from "../../text/vocabulary.js";
import { contentWords, words } from "../../text/words.js";
import type { Passage } from "./quotes.js";

type Cell = { title: string; value: number };

const VERDICT = /^(?:significant(?:ly)?|safer?|faster|sooner|earlier|later|works?|worked)$/;
const JUDGEMENTS = [BETTER, DECREASE, INCREASE, NEGATION, NO_EFFECT, WORSE, VERDICT];

function cellsIn({ registration }: Evidence, line: string): Cell[] {
  const { outcomes = [], adverseEvents = [] } = registration?.results ?? {};
  const row = outcomes.flatMap(({ rows }) => rows).find((each) => each.line === line);
  const event = adverseEvents.find((each) => each.line === line);
  return row?.groups ?? event?.groups.map(({ title, affected }) => ({ title, value: affected })) ?? [];
}

/** A group's figure in the claim that is not followed by that group's name, before any other's. */
function misplaced(claim: string, cells: readonly Cell[]): Cell | undefined {
  const list = words(claim);
  const named = cells.map((cell) => ({ ...cell, name: contentWords(cell.title).filter((word) => /\D/.test(word)) }));
  const owners = (word: string): Cell[] => named.filter(({ name }) => name.includes(word));
  const ownersAfter = (at: number): Cell[] =>
    list
      .slice(at + 1)
      .map(owners)
      .find(({ length }) => length > 0 && (length < cells.length || length === 1)) ?? [];
  return cells.find(({ value }) => {
    const places = list.flatMap((word, at) => (Number(word.replaceAll(",", "")) === Math.abs(value) ? at : []));
    const isOwn = (at: number): boolean =>
      ownersAfter(at)[0] !== undefined && ownersAfter(at).every((cell) => cell.value === value);
    return places.length > 0 && !places.some(isOwn);
  });
}

/** Posted results are bare figures, so no quote of them can bear out a word such as "reduced" or "better". */
export function checkPosted(claim: string, passages: readonly Passage[]): string | undefined {
  const posted = passages.filter(
    ({ source: { registration }, sentence }) =>
      registration?.results && postedLines(registration.results).includes(sentence),
  );
  for (const { source, sentence } of posted) {
    const cell = misplaced(claim, cellsIn(source, sentence));
    if (cell) return `Keep each posted figure with its own group, as in "${cell.value} with ${cell.title}".`;
  }
  if (posted.length < passages.length) return undefined;
  const quoted = new Set(posted.flatMap(({ sentence }) => words(sentence)));
  const added = words(claim).find((word) => !quoted.has(word) && JUDGEMENTS.some((pattern) => pattern.test(word)));
  return (
    added && `The registry posts figures, and does not say "${added}". Give each group's figure, or copy the line.`
  );
}
