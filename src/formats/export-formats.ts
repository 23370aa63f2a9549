export const EXPORT_FORMATS = ["ris", "bibtex", "csv", "csl-json", "jsonl"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const EXTENSIONS: Record<ExportFormat, RegExp> = {
  ris: /\.ris$/i,
  bibtex: /\.bib(?:tex)?$/i,
  csv: /\.csv$/i,
  "csl-json": /\.json$/i,
  jsonl: /\.(?:jsonl|ndjson)$/i,
};

/** The format that a file's extension stands for, if any. */
export function formatOfPath(path: string): ExportFormat | undefined {
  return EXPORT_FORMATS.find((format) => EXTENSIONS[format].test(path));
}

export const CSV_COLUMNS: readonly string[] =
  "id,title,authors,year,date,journal,volume,issue,pages,issn,doi,pmid,pmcid,url,abstract,publication_types,keywords,retracted,deepcritical".split(
    ",",
  );
