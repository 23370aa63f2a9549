import { z } from "zod";
import type { Evidence } from "../domain/evidence.js";
import type { Report } from "../domain/report.js";
import type { Run } from "../domain/run.js";
import type { SearchTool } from "../domain/search.js";
import { doubtfulAmong, nearestTo, type Respelling, respellingsOf, typedWords, usageIn } from "../planning/spelling.js";
import type { RunContext } from "./context.js";

const RespellingsSchema = z.array(z.object({ typed: z.string(), meant: z.string() }));
const DICTIONARIES = ["library", "pubmed"];
const MOST_LOOK_UPS = 5;
const RECORDS_EACH = 20;

/**
 * The question's words that hardly any record uses, each with the word that it may stand for. They are only ever
 * suggested: a real drug can be one letter from another.
 */
export async function checkSpelling(run: Run, report: Report, context: RunContext): Promise<Respelling[]> {
  if (run.stopReason === "interrupted") return [];
  const words = typedWords(run.question, report.understanding);
  const found = usageIn(run.evidence);
  const doubtful = doubtfulAmong(words, found, report.claims.length > 0);
  const tools = context.tools.filter(({ name }) => DICTIONARIES.includes(name));
  if (doubtful.length === 0 || tools.length === 0) return respellingsOf(doubtful, found);

  // Searched for alone, a real word finds itself, and the others find papers that spell their neighbour rightly.
  const queries = [...new Set([...doubtful, ...doubtful.flatMap((word) => nearestTo(word) ?? []), ...words])];
  const { journal, budget } = context;
  const checked = await journal.record({
    kind: "spelling",
    request: words,
    schema: RespellingsSchema,
    async perform(spent) {
      const hits: [string, number][] = [];
      const lookUp = (tool: SearchTool, word: string): Promise<Evidence[]> =>
        tool.search(word, RECORDS_EACH, {
          signal: budget.signal,
          onRequest: () => void spent.requests++,
          onSearch: ({ total }) => void hits.push([word, total ?? 0]),
        });
      const searches = tools.flatMap((tool) => queries.slice(0, MOST_LOOK_UPS).map((word) => lookUp(tool, word)));
      const usage = usageIn([...run.evidence, ...(await budget.within(() => Promise.all(searches))).flat()]);
      // A source may correct a word by itself, so its count holds only for a word that its records do use.
      for (const [word, total] of hits) if (usage.has(word)) usage.set(word, Math.max(total, usage.get(word) ?? 0));
      return respellingsOf(doubtful, usage);
    },
  });
  return checked.error ? respellingsOf(doubtful, found) : checked.value;
}
