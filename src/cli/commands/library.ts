import type { Command } from "commander";
import type { ImportedFile } from "../../library/library.js";
import { wholeNumber } from "../arguments.js";
import { EXIT, failWith } from "../exit-status.js";
import { interruptSignal } from "../interrupt.js";
import { counted, oneLine, printJson, printNote, printResult, printWarnings } from "../output.js";
import { withProgress } from "../progress.js";
import { withApp } from "../with-app.js";

const SKIPS_SHOWN = 10;
const PROGRESS_EVERY_MS = 500;

export function addLibraryCommands(program: Command): void {
  const library = program.command("library").description("import and search your own papers");
  library
    .command("import")
    .description("add JSON Lines or PubMed XML files, gzipped or not")
    .argument("<paths...>", "files or folders")
    .option("--json", "print what was read as JSON")
    .action(importFiles);
  library
    .command("search")
    .description("rank the library's papers against some words")
    .argument("<query>")
    .option("--max <n>", "most results (default: 10)", wholeNumber)
    .option("--keyword", "rank by keywords alone")
    .option("--json", "print the results as JSON")
    .action(searchLibrary);
}

async function importFiles(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const signal = interruptSignal();
  signal.addEventListener("abort", () => printNote("What was read so far stays. Import again to add the rest."));
  const { files } = await withProgress("Importing", (display) => {
    let shownAt = performance.now();
    const onProgress = ({ path, read }: { path: string; read: number }) => {
      if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      display.working(`Importing ${path}: ${counted(read, "record")}`);
    };
    return withApp((app) => app.library.import(paths, { signal, onProgress }));
  });
  if (json) printJson({ files });
  for (const file of files) {
    if (!json && (file.read > 0 || !file.error)) printResult(describeImport(file));
    printWarnings(describeSkips(file));
    if (file.error) printNote(oneLine(`Error: ${file.path}: ${file.error}`));
  }
  if (files.some(({ error }) => error)) failWith(EXIT.usage);
}

function describeImport({ path, format, read, added, duplicates, deleted, skipped }: ImportedFile): string {
  const counts = [`${counted(read, "record")} read`, `${added.toLocaleString("en-US")} added`];
  if (duplicates > 0) counts.push(counted(duplicates, "duplicate"));
  if (deleted) counts.push(`${deleted} deleted`);
  if (skipped.length > 0) counts.push(`${skipped.length} skipped`);
  return oneLine(`${path} (${format}): ${counts.join(", ")}`);
}

function describeSkips({ path, skipped }: ImportedFile): string[] {
  const shown = skipped.slice(0, SKIPS_SHOWN).map(({ where, reason }) => `Skipped ${where}: ${reason}`);
  const more = skipped.length - shown.length;
  return more > 0 ? [...shown, `Skipped ${more} more in ${path}; --json lists them all.`] : shown;
}

type SearchFlags = { max?: number; keyword?: boolean; json?: boolean };

async function searchLibrary(query: string, { max, keyword, json }: SearchFlags): Promise<void> {
  const { listEvidence } = await import("../present-evidence.js");
  const { EMPTY_LIBRARY } = await import("../../app/select-sources.js");
  await withApp(async ({ library }) => {
    const evidence = await library.search(query, { maxResults: max, keyword });
    if (json) printJson(evidence);
    else printResult(listEvidence(evidence) || "Nothing in the library matched.");
    if (evidence.length === 0 && (await library.count()) === 0) printWarnings([EMPTY_LIBRARY]);
  });
}
