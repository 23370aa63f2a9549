import type { Command } from "commander";
import type { Deduped } from "../../app/dedupe.js";
import { countOf, formatCount } from "../../text/phrases.js";
import { interruptSignal } from "../interrupt.js";
import { oneLine, printJson, printNote, printResult, printWarnings } from "../output.js";
import { withProgress } from "../progress.js";

const SHOWN = 10;

type Flags = { out?: string; encoding?: string; json?: boolean };

export function defineDedupe(command: Command): void {
  command
    .argument("<files...>", "exports in any format that the library imports")
    .option(
      "--out <file>",
      "write the merged records (.ris, .bib, .csv, .json or .jsonl), and doubtful pairs beside it",
    )
    .option("--encoding <name>", "the files' text encoding, such as windows-1252 (default: UTF-8)")
    .option("--json", "print the counts, groups and doubtful pairs as JSON")
    .action(dedupe);
}

async function dedupe(paths: string[], { out, encoding, json }: Flags): Promise<void> {
  const { dedupeFiles } = await import("../../app/dedupe.js");
  const { planOutput, writeOutput } = await import("../dedupe-output.js");
  const output = out === undefined ? undefined : await planOutput(out, paths);
  const signal = interruptSignal();
  const result = await withProgress("Looking for duplicates", ({ working }) =>
    dedupeFiles(paths, { encoding, signal, onProgress: working }),
  );
  if (output) await writeOutput(output, result);

  if (json) printJson(toJson(result));
  else printResult([describeCounts(result), describeDoubts(result, output?.doubtfulPath)].join("\n\n"));
  const skips = result.files.flatMap(({ skipped }) => skipped);
  printWarnings(skips.slice(0, SHOWN).map(({ where, reason }) => `Skipped ${where}: ${reason}`));
  if (skips.length > SHOWN) printWarnings([`Skipped ${skips.length - SHOWN} more; --json lists them all.`]);
  if (output) printNote(`Wrote ${countOf(result.merged.length, "record")} to ${output.path}`);
  else if (!json) printNote("Add --out merged.ris to write the merged records.");
}

function toJson({ records, groups, merged, files, doubtful }: Deduped): object {
  return {
    records,
    duplicates: records - merged.length,
    unique: merged.length,
    files,
    groups,
    doubtful: doubtful.map(({ copies, reason }) => ({ recordIds: copies.map(({ recordId }) => recordId), reason })),
  };
}

function describeCounts({ files, records, merged }: Deduped): string {
  return [
    ...files.map(({ path, format, read, duplicates, skipped }) => {
      const unread = skipped.length > 0 ? `, ${formatCount(skipped.length)} skipped and not counted` : "";
      return oneLine(`${path} (${format}): ${countOf(read, "record")}, ${countOf(duplicates, "duplicate")}${unread}`);
    }),
    "",
    `Records identified: ${formatCount(records)}`,
    `Duplicate records removed: ${formatCount(records - merged.length)}`,
    `Records to screen: ${formatCount(merged.length)}`,
  ].join("\n");
}

function describeDoubts({ doubtful }: Deduped, listedIn?: string): string {
  if (doubtful.length === 0) return "No doubtful pairs.";
  const heading = `${countOf(doubtful.length, "doubtful pair")}, left unmerged for you to look at`;
  if (listedIn) return `${heading}: ${listedIn}`;
  const pairs = doubtful.slice(0, SHOWN).flatMap(({ copies, reason }) => [
    `- ${reason}.`,
    ...copies.map(({ recordId, evidence: { citation } }) => {
      const place = [citation.journal, citation.date?.slice(0, 4), citation.volume, citation.pages].join(" ");
      return `    ${oneLine(`${recordId}: ${citation.title} | ${place}`)}`;
    }),
  ]);
  const more = doubtful.length > SHOWN ? [`And ${doubtful.length - SHOWN} more; --out or --json lists them all.`] : [];
  return [`${heading}:`, ...pairs, ...more].join("\n");
}
