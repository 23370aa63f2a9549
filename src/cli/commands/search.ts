import type { Command } from "commander";
import type { SearchRecord } from "../../domain/search.js";
import { sourceName } from "../../domain/source-names.js";
import { countOf } from "../../text/phrases.js";
import { list, wholeNumber } from "../arguments.js";
import { interruptSignal } from "../interrupt.js";
import { printJson, printNote, printResult, printWarnings } from "../output.js";
import { failForLackOfSources } from "../present-run.js";
import { withProgress } from "../progress.js";
import { withApp } from "../with-app.js";

type Flags = { sources?: string[]; max?: number; json?: boolean };

export function defineSearch(command: Command): void {
  command
    .argument("<query>", "sent to each source as typed")
    .option(
      "--sources <names>",
      "any of pubmed,europepmc,clinicaltrials,openalex,web,library (default: the first three and the library)",
      list,
    )
    .option("--max <n>", "most results per source (default: 10)", wholeNumber)
    .option("--json", "print the results and the searches as JSON")
    .action(search);
}

async function search(query: string, { sources, max, json }: Flags): Promise<void> {
  const signal = interruptSignal();
  const { evidence, searches, warnings } = await withProgress("Searching", () =>
    withApp((app) => app.search(query, { sources, maxResults: max, signal })),
  );
  const answered = searches.filter((record) => record.error === undefined);
  if (json) {
    printJson({ evidence, searches });
  } else if (answered.length > 0) {
    const { listEvidence } = await import("../present-evidence.js");
    printResult(listEvidence(evidence) || `Nothing matched in ${answered.map(({ source }) => source).join(", ")}.`);
  }
  for (const record of answered) printNote(describeSearch(record));
  printWarnings(warnings);
  if (answered.length === 0) failForLackOfSources();
}

function describeSearch({ source, returned, total }: SearchRecord): string {
  return `${sourceName(source)}: ${total === null ? countOf(returned, "result") : `${returned} of ${countOf(total, "hit")}`}`;
}
