// Appraisal from title and abstract alone. Run: npx tsx bench/appraisal.ts [--tuning]
// With --tuning it scores the parts that the rules may be tuned on, and lists the misses.
import { appraiseRecord } from "../src/appraisal/appraise.js";
import type { Design } from "../src/domain/report.js";
import { readNumbers } from "../src/text/numbers.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";

type Row = { pmid: string; title: string; abstract: string };
type Entity = { type: string; text: string };

const tuning = process.argv.includes("--tuning");
const inHalf = ({ pmid }: Row): boolean => Number(pmid) % 2 === (tuning ? 0 : 1);
const read = ({ title, abstract }: Row) => appraiseRecord(paper("record", title || "Untitled", abstract ?? ""));
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

function scoreDesigns<R extends Row>(name: string, rows: R[], truths: [Design, (row: R) => boolean][]): void {
  const appraised = rows.map((row) => ({ row, ...read(row) }));
  const table = truths.map(([design, holds]) => {
    const cases = rows.filter(holds).length;
    const claimed = appraised.filter((each) => each.design === design);
    const right = claimed.filter(({ row }) => holds(row)).length;
    for (const { row, design: said, basis } of tuning ? appraised : []) {
      if (holds(row) === (said === design)) continue;
      console.log(
        `${said === design ? "false" : "missed"} ${design} | ${said} (${basis.design}) | ${row.pmid} ${row.title}`,
      );
    }
    const f1 = ((2 * right) / (cases + claimed.length)).toFixed(2);
    return { design, cases, precision: percent(right, claimed.length), recall: percent(right, cases), f1 };
  });
  console.log(`${name}: ${rows.length} records`);
  console.table(table);
}

const labelled = (pattern: RegExp) => (row: Row & { label: string }) => pattern.test(row.label);
scoreDesigns(
  "study-design",
  readSharedRows("appraisal/study-design.jsonl.gz").filter(({ split }) => split === (tuning ? "train" : "val")),
  [
    ["rct", labelled(/^Human-RCT/)],
    ["animal", labelled(/^Animal/)],
    ["systematic-review", labelled(/^Human-systematic/)],
    ["case-report", labelled(/case-report/)],
    ["protocol", labelled(/protocol/)],
    ["in-vitro", labelled(/^In-vitro/)],
    ["review", labelled(/^Non-systematic/)],
  ],
);

type Indexed = Row & { publication_types: string[]; mesh: string[] };
const typed = (type: string) => (row: Indexed) => row.publication_types.includes(type) && row.mesh.includes("Humans");
scoreDesigns<Indexed>(
  "medline-2000, indexing hidden",
  readSharedRows("abstracts/medline-2000.jsonl.gz").filter((row) => row.abstract && inHalf(row)),
  [
    ["rct", typed("Randomized Controlled Trial")],
    ["case-report", typed("Case Reports")],
  ],
);

const trials = readSharedRows("abstracts/trial-reports.jsonl.gz")
  .filter((row) => row.abstract && inHalf(row))
  .map(read);
const share = (holds: (trial: (typeof trials)[number]) => boolean): string =>
  percent(trials.filter(holds).length, trials.length);
console.log(
  `trial-reports: ${trials.length} records, ${share(({ design }) => design === "rct")} read as randomised,`,
  `${share(({ design }) => design === "protocol")} as protocols, ${share(({ participants }) => participants !== null)} with a size`,
);

// The annotators marked every count of the whole sample, so an abstract can have several.
const samples = readSharedRows("appraisal/pico-spans.jsonl.gz")
  .filter(inHalf)
  .flatMap(({ pmid, text, entities }) => {
    const totals = entities
      .filter(({ type }: Entity) => type === "total-participants")
      .map(({ text }: Entity) => readNumbers(text)[0]?.value);
    const [title, ...abstract] = text.split(/(?<=[.?]) /);
    return totals.length > 0 ? [{ pmid, totals, ...read({ pmid, title, abstract: abstract.join(" ") }) }] : [];
  });
const misses = samples.filter(({ totals, participants }) => !totals.includes(participants));
for (const { pmid, totals, participants, design, basis } of tuning ? misses : []) {
  console.log(`size ${pmid} ${design} | ${totals} read as ${participants} | ${basis.participants}`);
}
const none = misses.filter(({ participants }) => participants === null).length;
const first = samples.filter(({ totals, participants }) => totals[0] === participants).length;
console.log(
  `pico-spans: ${samples.length} abstracts with a marked total, ${percent(samples.length - misses.length, samples.length)} right`,
  `(${percent(first, samples.length)} the first one marked), ${percent(misses.length - none, samples.length)} wrong, ${percent(none, samples.length)} none`,
);
