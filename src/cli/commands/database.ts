import type { Command } from "commander";
import type { Tally } from "../../domain/embeddings.js";
import { countOf, formatCount } from "../../text/phrases.js";
import { EXIT, failWith } from "../exit-status.js";
import { interruptSignal } from "../interrupt.js";
import { oneLine, printJson, printNote, printResult, printWarnings } from "../output.js";
import { type ProgressDisplay, withProgress } from "../progress.js";

export function defineDatabase(command: Command): void {
  command
    .command("import")
    .description("copy a data folder's library and runs to the database in DEEPCRITICAL_DATABASE_URL")
    .option("--from <home>", "the data folder, which is left as it is (default: DEEPCRITICAL_HOME)")
    .option("--json", "print what was copied as JSON")
    .action(importHome);
}

/** A log gets a line for each update, so it gets one for each tenth of the work. */
function showCopying(display: ProgressDisplay, noun: string): (progress: Tally) => void {
  let shown = -1;
  return ({ done, total }) => {
    const step = process.stderr.isTTY ? done : Math.floor((10 * done) / total);
    if (step > shown) display.working(`Copying: ${formatCount(done)} of ${countOf(total, noun)}`);
    shown = step;
  };
}

async function importHome({ from, json }: { from?: string; json?: boolean }): Promise<void> {
  const [{ moveHome }, { loadSettings }] = await Promise.all([
    import("../../app/move-home.js"),
    import("../../app/settings.js"),
  ]);
  const signal = interruptSignal();
  signal.addEventListener("abort", () => printNote("What was copied so far stays. Run this again to add the rest."));
  const warnings: string[] = [];
  const moved = await withProgress("Reading the data folder", (display) =>
    moveHome(loadSettings(), {
      from,
      signal,
      onRuns: showCopying(display, "run"),
      onRecords: showCopying(display, "record"),
      onIndexing: () => display.working("Indexing the library"),
      onWarning: (message) => warnings.push(message),
    }),
  );
  const lines = (["records", "runs"] as const).map((kind) => {
    const { read, added } = moved[kind];
    const already = read > added ? `, ${formatCount(read - added)} there already` : "";
    return `${countOf(read, kind.slice(0, -1))} read, ${formatCount(added)} added${already}`;
  });
  if (json) printJson(moved);
  else printResult([oneLine(`From ${moved.from} to ${moved.to}:`), ...lines].join("\n"));
  printWarnings(warnings);
  for (const { id, reason } of moved.runs.unreadable) printNote(oneLine(`Error: run ${id} was not copied. ${reason}`));
  if (moved.runs.unreadable.length > 0) failWith(EXIT.failure);
}
