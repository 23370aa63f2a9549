import { InputError } from "../domain/errors.js";
import type { Run } from "../domain/run.js";
import type { Block } from "../report/document.js";
import { RUN_FORMATS, type RunFormat } from "../report/export/run-formats.js";
import { mapStrings, plainLines } from "../report/export/safe-text.js";

export {
  REPORT_FORMATS,
  RUN_FORMATS,
  type RunFormat,
  runFormatOfPath,
  STORED_RUN_FORMATS,
  type StoredRunFormat,
} from "../report/export/run-formats.js";

/** `fileName` is plain ASCII, and can stand in a header as it is. */
export type RunExport = { body: string | Uint8Array; mediaType: string; fileName: string };
type Exporter = { ending: string; mediaType: string; render(run: Run): Promise<RunExport["body"]> };

const LONGEST_SLUG = 60;
const utf8 = (mediaType: string): string => `${mediaType}; charset=utf-8`;

/** Unsafe characters go before any escaping: taking one out afterwards could join "<" to "script". */
async function blocksOf(run: Run): Promise<Block[]> {
  const { layOut } = await import("../report/layout/lay-out.js");
  return mapStrings(layOut(run), plainLines);
}

// Each renderer loads on first use, so that listing the formats costs nothing.
const EXPORTERS: Record<RunFormat, Exporter> = {
  md: {
    ending: ".md",
    mediaType: utf8("text/markdown"),
    render: async (run) => (await import("../report/markdown.js")).renderBlocks(await blocksOf(run)),
  },
  html: {
    ending: ".html",
    mediaType: utf8("text/html"),
    render: async (run) => (await import("../report/export/html.js")).renderHtml(await blocksOf(run)),
  },
  docx: {
    ending: ".docx",
    mediaType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    render: async (run) => (await import("../report/export/docx.js")).renderDocx(await blocksOf(run)),
  },
  ris: {
    ending: ".ris",
    mediaType: utf8("application/x-research-info-systems"),
    render: (run) => referencesOf(run, "ris"),
  },
  bibtex: { ending: ".bib", mediaType: utf8("application/x-bibtex"), render: (run) => referencesOf(run, "bibtex") },
  csv: {
    ending: "-records.csv",
    mediaType: utf8("text/csv"),
    render: async (run) => (await import("../report/export/tables.js")).renderRecordsCsv(run),
  },
  inputs: { ending: "-inputs.csv", mediaType: utf8("text/csv"), render: inputsOf },
};

/** A run as a file. Throws `InputError` if the run has nothing for that format: no references, or no pool. */
export async function exportRun(run: Run, format: RunFormat): Promise<RunExport> {
  if (String(format) === "bundle") throw new InputError("A bundle needs the stored run: use app.runs.bundle(id).");
  if (!RUN_FORMATS.includes(format))
    throw new InputError(`Unknown format "${format}". Use one of ${RUN_FORMATS.join(", ")}.`);
  const { ending, mediaType, render } = EXPORTERS[format];
  return { body: await render(run), mediaType, fileName: `${fileStemOf(run)}${ending}` };
}

export function fileStemOf({ question, id }: Run): string {
  const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = `${plain(question).slice(0, LONGEST_SLUG)} ${plain(id).slice(0, 8)}`.match(/[a-z\d]+/g);
  return words?.join("-") ?? "report";
}

async function referencesOf(run: Run, format: "ris" | "bibtex"): Promise<string> {
  const { citedIn, writeReferences } = await import("../report/export/cited-records.js");
  const records = [...citedIn(run).keys()];
  if (records.length === 0)
    throw new InputError(`Run ${run.id} cites nothing, so it has no references. The csv format lists what it found.`);
  return writeReferences(format, records);
}

async function inputsOf({ id, report }: Run): Promise<string> {
  const pool = report?.analyses[0];
  if (!pool) throw new InputError(`Run ${id} pooled no trials, so it has no inputs. The md format gives its report.`);
  return (await import("../report/export/tables.js")).renderInputsCsv(pool);
}
