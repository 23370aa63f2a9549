const AS_RIS = "Export the records again as RIS.";

const BINARY: [RegExp, string][] = [
  [
    /^PK\p{Cc}{2}/u,
    "The file is a zip archive or an Office file. Unzip it, or save a spreadsheet as CSV and a document as PDF.",
  ],
  [/^\xD0\xCF.\xE0/, "The file is an Excel or Word file. Save a spreadsheet as CSV, and a document as PDF."],
  [/^(?:\x89PNG|\xFF\xD8\xFF|GIF8[79]a)/, "The file is a picture. Run text recognition (OCR) on it, and save a PDF."],
  [/^SQLite format 3/, `The file is a program's own database. ${AS_RIS}`],
];

// Pages and lists laid out for reading. Taken as prose, many papers would pass for one.
const PRINTOUTS: [RegExp, string][] = [
  [
    /^\s*1[.:] [\s\S]{0,20000}?\bPMID:\s+\d+[\s\S]*\n\s*2[.:] [\s\S]{0,20000}?\bPMID:\s+\d+/,
    'The file is PubMed\'s "Summary" or "Abstract" text. Save the records again in the format "PubMed".',
  ],
  [
    /^\s*<(?:!doctype )?html[\s>]/i,
    "The file is a web page, such as a publisher's sign-in page. Download the PDF or the export itself.",
  ],
  [/^\s*Scopus\s+EXPORT DATE:/, `The file is Scopus's plain text. ${AS_RIS}`],
  [/^RECORD 1\s+TITLE\s/m, `The file is Embase's plain text. ${AS_RIS}`],
  [/^<1>\s+(?:[A-Z]{2} +- |Unique Identifier|Accession Number)/m, `The file is Ovid's plain text. ${AS_RIS}`],
  [/^\s*RT [A-Z][\w ,]+\r?\n(?:SR|ID|A1|T1) /, `The file is in RefWorks' tagged format. ${AS_RIS}`],
];

const describe = (kinds: [RegExp, string][], head: string): string | undefined =>
  kinds.find(([pattern]) => pattern.test(head))?.[1];

/** What a file that is not text is, and what to do. `head` has one character for each byte. */
export const describeBinary = (head: string): string | undefined => describe(BINARY, head);

export const describePrintout = (head: string): string | undefined => describe(PRINTOUTS, head);
