import { writeFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { Option } from "commander";
import type { RunBundle } from "../app/bundle-run.js";
import { exportRun, type RunFormat, runFormatOfPath, type StoredRunFormat } from "../app/export-run.js";
import { DeepCriticalError, InputError, messageOf } from "../domain/errors.js";
import type { Run } from "../domain/run.js";
import { checkOutFile } from "./out-file.js";
import { printNote, printResult } from "./output.js";

export type ExportPlan<Format = RunFormat> = { format: Format; out?: string };

const CONTENTS: Partial<Record<RunFormat, string>> = {
  ris: "references",
  bibtex: "references",
  csv: "records",
  inputs: "pooled figures",
};

export const formatOption = (description: string, formats: readonly StoredRunFormat[]): Option =>
  new Option("--format <format>", `${description}. Default: as --out's extension says, or md`).choices(formats);

/** Settles the format, and refuses what cannot be written before any work is spent. */
export async function planExport<Format extends StoredRunFormat>(
  { format: named, out }: Partial<ExportPlan<Format>>,
  formats: readonly Format[],
  { input }: { input?: string } = {},
): Promise<ExportPlan<Format>> {
  if (input && out && resolve(input) === resolve(out))
    throw new InputError(`"${out}" is the file that is read, and would be lost. Give --out another path.`);
  const extension = extname(out ?? "").toLowerCase();
  if (!named && [".pdf", ".doc", ".odt", ".rtf", ".xls", ".xlsx"].includes(extension))
    throw new InputError(
      `Cannot write a ${extension} file. The formats are ${formats.join(", ")}. For a PDF, print the HTML from a browser.`,
    );
  const format = (named ?? runFormatOfPath(out ?? "") ?? "md") as Format;
  if (!formats.includes(format))
    throw new InputError(
      `A report is written as ${formats.join(", ")}. For "${out}", finish the run and use: deepcritical runs export <id> --format ${format}`,
    );
  if (out !== undefined) await checkOutFile(out);
  else if (format === "docx" && process.stdout.isTTY)
    throw new InputError("A Word file cannot be shown in a terminal. Add --out report.docx.");
  return { format, out };
}

export async function writeExport(run: Run, { format, out }: ExportPlan, { isSaved = true } = {}): Promise<void> {
  try {
    const { body } = await exportRun(run, format);
    if (out !== undefined) await writeFile(out, body);
    else if (typeof body === "string" && process.stdout.isTTY) printResult(body);
    else process.stdout.write(body);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const target = out === undefined ? `the ${format} export` : `to "${out}"`;
    const saved = isSaved ? ` The run is saved: deepcritical runs show ${run.id}` : "";
    throw new DeepCriticalError(`Cannot write ${target} (${messageOf(error)}).${saved}`);
  }
  if (out !== undefined) printNote(`Wrote the ${CONTENTS[format] ?? "report"} to ${out}`);
}

export async function writeRunBundle({ body, digest }: RunBundle, out?: string): Promise<void> {
  if (out === undefined) process.stdout.write(body);
  else {
    await writeFile(out, body).catch((error) => {
      throw new DeepCriticalError(`Cannot write to "${out}" (${messageOf(error)}).`);
    });
    printNote(`Wrote the bundle to ${out}`);
  }
  printNote(`Its digest, to publish beside it: ${digest}`);
}
