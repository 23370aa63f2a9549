import { InputError, messageOf } from "../domain/errors.js";
import { formatCount } from "../text/phrases.js";
import { checkTextLength, fullTextRecord } from "./passages-cut.js";
import { outline } from "./passages-outline.js";
import { readBlocks } from "./pdf-blocks.js";
import { type Properties, readFront } from "./pdf-front.js";
import { type Line, readPageLines, withoutRunningHeads } from "./pdf-lines.js";
import type { Reader } from "./reader.js";

const MAX_PAGES = 2000;
// A scan may still carry a stamp or a page number as text.
const FEWEST_LETTERS = 20;

export const pdfReader: Reader = {
  format: "pdf",
  label: "PDF",
  binary: true,
  recognises: (head) => /^[\s\S]{0,1024}?(?<![ "'`\w])%PDF-\d\.\d/.test(head),
  async *read(_chunks, file) {
    const { lines, properties } = await extract(await file.wholeBytes());
    const body = withoutRunningHeads(lines);
    if (body.reduce((sum, { text }) => sum + text.replace(/\P{L}/gu, "").length, 0) < FEWEST_LETTERS) {
      throw new InputError("The PDF has no text; it may be a scan. Run text recognition (OCR) on it first.");
    }
    const front = readFront(lines, properties);
    const title = front.title ?? file.name.replace(/\.pdf$/i, "");
    const record = fullTextRecord({ ...front, title }, outline(readBlocks(body)));
    yield "reason" in record ? { kind: "skipped", line: 1, ...record } : { kind: "record", evidence: record, line: 1 };
  },
};

async function extract(bytes: Uint8Array): Promise<{ lines: Line[]; properties: Properties }> {
  const { getDocumentProxy } = await import("unpdf");
  // pdf.js prints its warnings on stdout.
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 }).catch(explain);
  try {
    if (pdf.numPages > MAX_PAGES) {
      throw new InputError(`The PDF has more than ${formatCount(MAX_PAGES)} pages. Split it into smaller files.`);
    }
    const lines: Line[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const runs = (await page.getTextContent()).items.filter((item) => "str" in item);
      for (const line of readPageLines(runs, number, page.view)) {
        lines.push(line);
        length += line.text.length;
      }
      checkTextLength(length);
      page.cleanup();
    }
    const { info, metadata } = await pdf.getMetadata();
    const named = [...Object.entries(info), ...Object.entries(Reflect.get(info, "Custom") ?? {}), ...(metadata ?? [])];
    const texts = named.flatMap(([name, value]) => (typeof value === "string" ? [[name.toLowerCase(), value]] : []));
    return { lines, properties: Object.fromEntries(texts) };
  } catch (error) {
    return explain(error);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function explain(error: unknown): never {
  if (error instanceof InputError) throw error;
  if (error instanceof Error && error.name === "PasswordException") {
    throw new InputError("The PDF is encrypted and needs a password. Save a copy without one.");
  }
  throw new InputError(`The PDF is damaged or cut short (${messageOf(error).replace(/\.$/, "")}). Download it again.`);
}
