import type { Evidence } from "../domain/evidence.js";
import { postedLines } from "../domain/posted-results.js";
import type { Span } from "../text/sentences.js";

/** The lines of a registration's `content` that stand for its posted results. A sponsor's prose cannot pass for one. */
export function postedLinesIn({ content, registration }: Pick<Evidence, "content" | "registration">): Span[] {
  if (!registration?.results) return [];
  const posted = new Set(postedLines(registration.results));
  return [...content.matchAll(/[^\n]+/g)].flatMap(({ 0: text, index }) =>
    posted.has(text) ? { text, start: index } : [],
  );
}

/** `content` with those lines blank, and all else in its place. They are figures, and are not read as prose. */
export function withoutPostedLines(evidence: Pick<Evidence, "content" | "registration">): string {
  return postedLinesIn(evidence).reduce(
    (content, { text, start }) =>
      content.slice(0, start) + " ".repeat(text.length) + content.slice(start + text.length),
    evidence.content,
  );
}
