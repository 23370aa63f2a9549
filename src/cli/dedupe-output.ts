import { stat, writeFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Deduped } from "../app/dedupe.js";
import { DeepCriticalError, InputError, messageOf } from "../domain/errors.js";
import { type ExportFormat, formatOfPath } from "../formats/export-formats.js";
import { writeRecords } from "../formats/write-records.js";
import { spreadsheetCsv } from "../report/export/spreadsheet.js";
import { checkOutFile } from "./out-file.js";

export type Output = { path: string; format: ExportFormat; doubtfulPath: string };

/** Refuses, before any work is spent, a path that cannot be written or that is an input under any name. */
export async function planOutput(path: string, inputs: readonly string[]): Promise<Output> {
  const format = formatOfPath(path);
  if (!format) {
    throw new InputError(`Cannot tell a format from "${path}". End its name in .ris, .bib, .csv, .json or .jsonl.`);
  }
  const doubtfulPath = `${path.slice(0, path.length - extname(path).length)}.doubtful.csv`;
  const read = await Promise.all(inputs.map(identityOf));
  for (const written of [path, doubtfulPath]) {
    await checkOutFile(written);
    const identity = await identityOf(written);
    if (identity && read.includes(identity)) {
      throw new InputError(`Cannot write to "${written}": it is one of the files to read. Give --out another path.`);
    }
  }
  return { path, format, doubtfulPath };
}

async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found && `${found.dev} ${found.ino}`;
}

/** The list of doubtful pairs is written even if empty, so that none is left from an earlier run. */
export async function writeOutput(
  { path, format, doubtfulPath }: Output,
  { merged, doubtful }: Deduped,
): Promise<void> {
  await write(path, writeRecords(format, merged));
  await write(doubtfulPath, toCsv(doubtful));
}

async function write(path: string, text: string | AsyncIterable<string>): Promise<void> {
  await writeFile(path, text).catch((error: unknown) => {
    throw new DeepCriticalError(`Cannot write to "${path}" (${messageOf(error)}). Give --out another path.`);
  });
}

const COLUMNS = "pair,reason,id,file,title,authors,date,journal,volume,issue,pages,doi,pmid,abstract".split(",");

/** A pair is two rows, so that its fields stand one above the other. */
function toCsv(doubtful: Deduped["doubtful"]): string {
  const rows = doubtful.flatMap(({ copies, reason }, index) =>
    copies.map(({ recordId, file, evidence: { citation, content } }) => ({
      ...citation,
      pair: index + 1,
      reason,
      id: recordId,
      file: file.path,
      authors: citation.authors.join("; "),
      abstract: content,
    })),
  );
  return spreadsheetCsv(rows, COLUMNS);
}
