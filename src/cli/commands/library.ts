import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DeepCriticalError, InputError } from "../../domain/errors.js";
import { EXPORT_FORMATS, type ExportFormat, formatOfPath } from "../../formats/export-formats.js";
import { createDecoder } from "../../formats/source-file.js";
import { countOf, formatCount } from "../../text/phrases.js";
import { wholeNumber } from "../arguments.js";
import { EXIT, failWith } from "../exit-status.js";
import { interruptSignal } from "../interrupt.js";
import { checkOutFile } from "../out-file.js";
import { oneLine, printable, printJson, printNote, printResult, printWarnings } from "../output.js";
import { describeImport, describeSkips, libraryProgress } from "../present-import.js";
import { withProgress } from "../progress.js";
import { withApp } from "../with-app.js";

export function defineLibrary(library: Command): void {
  library
    .command("import")
    .description("add database exports, PDFs and notes, gzipped or not")
    .argument("<paths...>", "files or folders")
    .option("--encoding <name>", "the files' text encoding, such as windows-1252 (default: utf-8)")
    .option("--json", "print what was read as JSON")
    .action(importFiles);
  library
    .command("search")
    .description("rank the library's papers against some words")
    .argument("<query>")
    .option("--max <n>", "most results (default: 10)", wholeNumber)
    .option("--since <year>", "first year of publication", wholeNumber)
    .option("--until <year>", "last year of publication", wholeNumber)
    .option("--keyword", "rank by keywords alone")
    .option("--json", "print the results as JSON")
    .action(searchLibrary);
  library
    .command("list")
    .description("list the library's papers, in the order of import")
    .option("--max <n>", "most records (default: all)", wholeNumber)
    .option("--offset <n>", "records to pass over first", offsetNumber)
    .option("--json", "print the whole records as JSON")
    .action(listLibrary);
  library
    .command("remove")
    .description("take papers out of the library")
    .argument("<ids...>", "ids from `library list`, PMIDs, PMCIDs or DOIs")
    .option("--json", "print the result as JSON")
    .action(removeRecords);
  library
    .command("export")
    .description("write every record to one file")
    .addOption(new Option("--format <name>", "default: as --out's extension says, or ris").choices(EXPORT_FORMATS))
    .option("--out <file>", "where to write (default: standard output)")
    .action(exportLibrary);
}

function offsetNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number of 0 or more.");
  return Number(text);
}

async function importFiles(paths: string[], { json, encoding }: { json?: boolean; encoding?: string }): Promise<void> {
  // A wrong name is one fault, not one for each file.
  createDecoder(encoding);
  const signal = interruptSignal();
  signal.addEventListener("abort", () => printNote("What was read so far stays. Import again to add the rest."));
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  const { files } = await withProgress("Importing", (display) =>
    withApp((app) => app.library.import(paths, { signal, encoding, onWarning, ...libraryProgress(display) })),
  );
  if (json) printJson({ files });
  for (const file of files) {
    if (!json && (file.read > 0 || !file.error)) printResult(describeImport(file));
    printWarnings(describeSkips(file));
    if (file.error) printNote(oneLine(`Error: ${file.path}: ${file.error}`));
  }
  printWarnings(warnings);
  if (files.some(({ error }) => error)) failWith(EXIT.usage);
}

type SearchFlags = { max?: number; since?: number; until?: number; keyword?: boolean; json?: boolean };

async function searchLibrary(query: string, { max, json, ...flags }: SearchFlags): Promise<void> {
  const { listEvidence } = await import("../present-evidence.js");
  const { EMPTY_LIBRARY } = await import("../../app/select-sources.js");
  const { onDownload } = libraryProgress({ working: printNote, done: printNote, stop() {} });
  const onWarning = (message: string) => printWarnings([message]);
  await withApp(async ({ library }) => {
    const evidence = await library.search(query, { ...flags, maxResults: max, onDownload, onWarning });
    if (json) printJson(evidence);
    else printResult(listEvidence(evidence) || "Nothing in the library matched.");
    if (evidence.length === 0 && (await library.count()) === 0) printWarnings([EMPTY_LIBRARY]);
  });
}

type ListFlags = { max?: number; offset?: number; json?: boolean };

async function listLibrary({ max = Number.POSITIVE_INFINITY, offset = 0, json }: ListFlags): Promise<void> {
  const { summaryLine } = await import("../present-evidence.js");
  await withApp(async ({ library }) => {
    let shown = 0;
    async function* lines(): AsyncGenerator<string> {
      for await (const record of library.records({ offset })) {
        yield json ? `${shown === 0 ? "[" : ","}\n${JSON.stringify(record)}` : `${summaryLine(record)}\n`;
        if (++shown >= max) break;
      }
      if (json) yield shown === 0 ? "[]\n" : "\n]\n";
    }
    await printAll(lines());
    if (!json) printNote(`${formatCount(shown)} of ${countOf(await library.count(), "record")}`);
  });
}

async function removeRecords(ids: string[], { json }: { json?: boolean }): Promise<void> {
  const { removed, notFound } = await withApp((app) => app.library.remove(ids));
  if (json) printJson({ removed, notFound });
  else printResult(`Removed ${countOf(removed, "record")}.`);
  if (notFound.length > 0) {
    throw new InputError(`The library holds no ${notFound.join(", ")}. To see the ids: deepcritical library list`);
  }
}

async function exportLibrary({ format, out }: { format?: ExportFormat; out?: string }): Promise<void> {
  if (out !== undefined) await checkOutFile(out);
  const { writeRecords } = await import("../../formats/write-records.js");
  await withApp(async ({ library }) => {
    const text = writeRecords(format ?? formatOfPath(out ?? "") ?? "ris", library.records());
    const count = await library.count();
    if (count === 0) printWarnings(["The library is empty, so the export holds no records."]);
    if (out === undefined) return printAll(text);
    await pipeline(text, createWriteStream(out)).catch((error: Error) => {
      throw new DeepCriticalError(`The export to "${out}" is incomplete (${error.message}).`);
    });
    printNote(`Wrote ${countOf(count, "record")} to ${out}`);
  });
}

/** Writes no faster than the reader reads. Only a terminal needs the text made safe; a file needs it whole. */
async function printAll(texts: AsyncIterable<string>): Promise<void> {
  for await (const text of texts) {
    const failure = await new Promise((resolve) =>
      process.stdout.write(process.stdout.isTTY ? printable(text) : text, resolve),
    );
    if (failure) return;
  }
}
