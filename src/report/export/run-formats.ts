export const REPORT_FORMATS = ["md", "html", "docx"] as const;
export const RUN_FORMATS = [...REPORT_FORMATS, "ris", "bibtex", "csv", "inputs"] as const;
export type RunFormat = (typeof RUN_FORMATS)[number];

/** A bundle needs the run's journal too, so only a stored run can be written as one. */
export const STORED_RUN_FORMATS = [...RUN_FORMATS, "bundle"] as const;
export type StoredRunFormat = (typeof STORED_RUN_FORMATS)[number];

const EXTENSIONS: Partial<Record<StoredRunFormat, RegExp>> = {
  md: /\.(?:md|markdown)$/i,
  html: /\.html?$/i,
  docx: /\.docx$/i,
  ris: /\.ris$/i,
  bibtex: /\.bib(?:tex)?$/i,
  csv: /\.csv$/i,
  bundle: /\.bundle(?:\.json)?$/i,
};

/** The format that a file's extension stands for, if any. */
export function runFormatOfPath(path: string): StoredRunFormat | undefined {
  return STORED_RUN_FORMATS.find((format) => EXTENSIONS[format]?.test(path));
}
