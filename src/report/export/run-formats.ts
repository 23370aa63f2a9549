export const REPORT_FORMATS = ["md", "html", "docx"] as const;
export const RUN_FORMATS = [...REPORT_FORMATS, "ris", "bibtex", "csv", "inputs"] as const;
export type RunFormat = (typeof RUN_FORMATS)[number];

const EXTENSIONS: Partial<Record<RunFormat, RegExp>> = {
  md: /\.(?:md|markdown)$/i,
  html: /\.html?$/i,
  docx: /\.docx$/i,
  ris: /\.ris$/i,
  bibtex: /\.bib(?:tex)?$/i,
  csv: /\.csv$/i,
};

/** The format that a file's extension stands for, if any. */
export function runFormatOfPath(path: string): RunFormat | undefined {
  return RUN_FORMATS.find((format) => EXTENSIONS[format]?.test(path));
}
