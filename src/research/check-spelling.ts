import { z } from "zod";
import type { Report } from "../domain/report.js";
import type { Run } from "../domain/run.js";
import { nearestTo, type Respelling, typedWords, unknownAmong, vocabularyOf } from "../planning/spelling.js";
import type { RunContext } from "./context.js";

const RespellingsSchema = z.array(z.object({ typed: z.string(), meant: z.string() }));
const DICTIONARIES = ["library", "pubmed"];
const MOST_LOOK_UPS = 5;
const RECORDS_EACH = 20;

const respell = (words: readonly string[], seen: readonly string[]): Respelling[] =>
  unknownAmong(words, seen).flatMap((typed) => {
    const meant = nearestTo(typed, seen);
    return meant ? [{ typed, meant }] : [];
  });

/**
 * The question's words that no record uses, each with the word that it may stand for. They are only ever suggested:
 * a real drug can be one letter from another.
 */
export async function checkSpelling(run: Run, report: Report, context: RunContext): Promise<Respelling[]> {
  if (report.claims.length > 0 || run.stopReason === "interrupted") return [];
  const words = typedWords(run.question, report.understanding);
  const seen = vocabularyOf(run.evidence);
  const unknown = unknownAmong(words, seen);
  const tools = context.tools.filter(({ name }) => DICTIONARIES.includes(name));
  if (unknown.length === 0 || tools.length === 0) return respell(words, seen);

  // Searched for alone, a real word finds itself, and the others find papers that spell their neighbour rightly.
  const queries = [...new Set([...unknown, ...unknown.flatMap((word) => nearestTo(word) ?? []), ...words])];
  const { journal, budget } = context;
  const checked = await journal.record({
    kind: "spelling",
    request: words,
    schema: RespellingsSchema,
    async perform(usage) {
      const options = { signal: budget.signal, onRequest: () => void usage.requests++ };
      const searches = tools.flatMap((tool) =>
        queries.slice(0, MOST_LOOK_UPS).map((query) => tool.search(query, RECORDS_EACH, options)),
      );
      const found = await budget.within(() => Promise.all(searches));
      return respell(words, vocabularyOf([...run.evidence, ...found.flat()]));
    },
  });
  return checked.error ? respell(words, seen) : checked.value;
}
