// Counts from whole articles. Run: npx tsx bench/extract-counts.ts [--tuning] [--xml]
// With --tuning it scores the articles that the rules may be tuned on, and lists each row.
import { extractCounts } from "../src/analysis/extract-counts.js";
import { readSharedRows } from "../test/support/shared-data.js";

type Row = Record<string, string | number>;

const tuning = process.argv.includes("--tuning");
const field = process.argv.includes("--xml") ? "xml" : "markdown";
const articles = new Map<string, string>(
  readSharedRows("appraisal/rct-articles.jsonl.gz").map((row: Row) => [String(row.pmcid), row[field]]),
);
const rows: Row[] = readSharedRows("appraisal/rct-numbers.jsonl.gz").filter(
  (row: Row) => row.outcome_type === "binary" && (Number(row.pmcid) % 3 !== 0) === tuning,
);
const LABELS = ["intervention_events", "intervention_group_size", "comparator_events", "comparator_group_size"];

const tally = { complete: 0, answered: 0, right: 0, incomplete: 0, answeredIncomplete: 0, notVerbatim: 0 };
for (const row of rows) {
  const text = articles.get(String(row.pmcid)) ?? "";
  const asked = {
    intervention: String(row.intervention),
    comparator: String(row.comparator),
    outcome: String(row.outcome),
  };
  const found = await extractCounts(text, asked);
  const wanted = LABELS.map((label) => String(row[label]).replaceAll(",", "")).join();
  const given = found && [found.eventsT, found.nT, found.eventsC, found.nC].join();
  const isComplete = row.is_data_complete === "TRUE";
  tally[isComplete ? "complete" : "incomplete"]++;
  if (found) tally[isComplete ? "answered" : "answeredIncomplete"]++;
  if (isComplete && given === wanted) tally.right++;
  if (found && ![found.quote, ...found.quotes].every((quote) => text.includes(quote))) tally.notVerbatim++;
  if (tuning)
    console.log(given === wanted ? "right" : given ? "WRONG" : "none ", row.pmcid, asked.outcome, wanted, given ?? "");
}
console.log(
  `${tuning ? "Tuning" : "Held-out"} articles (${new Set(rows.map(({ pmcid }) => pmcid)).size}), as ${field}`,
);
console.log(`Complete rows: answered ${tally.answered} of ${tally.complete}, exactly right in ${tally.right}`);
console.log(`Incomplete rows: answered ${tally.answeredIncomplete} of ${tally.incomplete}`);
console.log(`Answers with a quote that is not in the text: ${tally.notVerbatim}`);
