import { InputError, messageOf } from "../domain/errors.js";
import { bibtexReader } from "./bibtex.js";
import { cslJsonReader } from "./csl-json.js";
import { csvReader } from "./csv.js";
import { endnoteXmlReader } from "./endnote-xml.js";
import { jatsReader } from "./jats.js";
import { jsonLinesReader } from "./json-lines.js";
import { medlineReader } from "./medline.js";
import { pdfReader } from "./pdf.js";
import { markdownReader, textReader } from "./prose.js";
import { pubmedReader } from "./pubmed-reader.js";
import type { FileEntry, Reader } from "./reader.js";
import { cochraneTextReader, endnoteTaggedReader } from "./reference-text.js";
import { risReader } from "./ris.js";
import { decodeHead, readHead, sourceFile, wrongEncoding } from "./source-file.js";
import { describeBinary, describePrintout } from "./unreadable-kinds.js";
import { wosTableReader, wosTaggedReader } from "./wos-tagged.js";

// The first that recognises a file reads it: strict formats, then CSV, then prose.
const READERS: readonly Reader[] = [
  pubmedReader,
  endnoteXmlReader,
  cslJsonReader,
  medlineReader,
  risReader,
  wosTaggedReader,
  wosTableReader,
  endnoteTaggedReader,
  cochraneTextReader,
  bibtexReader,
  jsonLinesReader,
  pdfReader,
  jatsReader,
  // CSV and prose come last.
  csvReader,
  markdownReader,
  textReader,
];

/** Opens a file of records, gzipped or not, and tells its format from its content. See `describeFileFault`. */
export async function openRecordFile(
  path: string,
  { encoding }: { encoding?: string } = {},
): Promise<{ reader: Reader; entries: AsyncIterable<FileEntry> }> {
  const file = sourceFile(path, encoding);
  const head = await readHead(path);
  const bytes = head.toString("latin1");
  const binary = describeBinary(bytes);
  if (binary) throw new InputError(binary);
  const reader =
    READERS.find((each) => each.binary && each.recognises(bytes, file.name)) ??
    findTextReader(decodeHead(head, encoding), file.name, encoding);
  return { reader, entries: reader.read(file.chunks(), file) };
}

function findTextReader(head: string, name: string, encoding?: string): Reader {
  if (!head.trim()) throw new InputError("The file is empty. Export or download it again.");
  // UTF-16 without a BOM can be valid UTF-8.
  if (/(?:[^\0]\0){4}/.test(head)) throw wrongEncoding(encoding);
  const reader = READERS.find((each) => !each.binary && each.recognises(head, name));
  const printout = !reader || reader === textReader ? describePrintout(head) : undefined;
  if (printout) throw new InputError(printout);
  if (reader) return reader;
  const labels = READERS.map(({ label }) => label).join(", ");
  throw new InputError(`The file is in no format that can be imported. Save it as one of these: ${labels}.`);
}

const FAULTS: [RegExp, string][] = [
  [/^(?:ENOENT|ENOTDIR)$/, "There is no such file or folder. Check the path."],
  [/^(?:EACCES|EPERM)$/, "You have no permission to read it. Change its permissions, or import a copy."],
  [/^EISDIR$/, "This is a folder. Name the files in it."],
  [/^Z_/, "The gzip data is damaged or cut short. Download the file again."],
];

/** The cause and the fix for an error that came from opening or reading a file. */
export function describeFileFault(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const known = error instanceof InputError ? error.message : FAULTS.find(([pattern]) => pattern.test(code))?.[1];
  return known ?? `Reading stopped (${messageOf(error).replace(/\.$/, "")}). Export or download the file again.`;
}
