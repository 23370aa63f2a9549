import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import type { MetaOptions, MetaResult } from "../domain/analysis.js";
import { InputError, messageOf } from "../domain/errors.js";
import type { Table } from "../domain/sandbox.js";
import { sourceFile } from "../formats/source-file.js";
import { readStudyTable, type StudyTable } from "../formats/study-table.js";
import { StudyError } from "../stats/check-input.js";
import { metaAnalyse } from "../stats/meta-analyse.js";

/** `by` names the column that holds each study's subgroup. */
export type MetaCsvOptions = MetaOptions & { by?: string };

const MAX_FILE_MB = 20;
const ASSUMED_HR =
  "The estimates were taken for hazard ratios. If they are not, set the measure: RR, OR, RD, MD or SMD.";

/** Pools the studies in the text of a CSV. Throws an `InputError` that names the row at fault. */
export async function metaAnalyseCsv(csv: string, options: MetaCsvOptions = {}): Promise<MetaResult> {
  return analyseTable(await readStudyTable(Readable.from([csv.replace(/^\ufeff/, "")]), options), options);
}

export async function metaAnalyseFile(
  path: string,
  options: MetaCsvOptions & { encoding?: string } = {},
): Promise<MetaResult> {
  return analyseTable(await readStudies(path, options), options);
}

/** Every column of the file, for an analysis that a model writes. */
export async function readStudyRows(path: string, options: MetaCsvOptions & { encoding?: string }): Promise<Table> {
  const { studies, otherCells } = await readStudies(path, options);
  return studies.map(({ label, group: _, ...figures }, at) => ({ ...otherCells[at], study: label, ...figures }));
}

function readStudies(path: string, options: MetaCsvOptions & { encoding?: string }): Promise<StudyTable> {
  return readFile(path, options).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "There is no such file. Check the path." : messageOf(error);
    throw error instanceof InputError || error.code ? new InputError(`${path}: ${cause}`) : error;
  });
}

async function readFile(path: string, options: MetaCsvOptions & { encoding?: string }): Promise<StudyTable> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new InputError("This is not a file. Give the path of a CSV file.");
  if (/\.(xlsx?|ods|numbers)$/i.test(path)) throw new InputError("This is a workbook. Save its sheet as CSV.");
  if (stats.size > MAX_FILE_MB * 1e6) {
    throw new InputError(`The file holds more than ${MAX_FILE_MB} MB. Keep only the studies' names and figures.`);
  }
  return readStudyTable(sourceFile(path, options.encoding).chunks(), options);
}

function analyseTable(table: StudyTable, options: MetaOptions): MetaResult {
  const measure = options.measure ?? table.measure;
  if (table.measure && measure !== table.measure) {
    throw new InputError(
      `The file's estimates are headed ${table.measure}, and cannot be turned into ${measure}. Leave the measure out.`,
    );
  }
  try {
    const result = metaAnalyse(table.studies, { ...options, measure });
    const assumed = measure === undefined && result.measure === "HR" ? [ASSUMED_HR] : [];
    return { ...result, notes: [...table.notes, ...assumed, ...result.notes] };
  } catch (error) {
    throw error instanceof StudyError ? table.refuse(error.index, error.field, error.fault) : error;
  }
}
