import { SaxesParser } from "saxes";
import { DeepCriticalError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import { type Element, flatten } from "./markup-tree.js";
import { readPubmedRecord } from "./pubmed-xml-record.js";

export type PubmedEntry =
  | { kind: "record"; evidence: Evidence; line: number }
  | { kind: "deleted"; pmid: string }
  | { kind: "skipped"; line: number; reason: string };

// Much of a file, and never read. `ReferenceList` also holds other papers' ids.
const IGNORED = new Set(
  `ReferenceList AffiliationInfo GrantList History ChemicalList InvestigatorList KeywordList QualifierName Sections
  MedlineJournalInfo DateCompleted DateRevised OtherAbstract CoiStatement`.split(/\s+/),
);
const ROOTS = ["PubmedArticleSet", "PubmedBookArticleSet"];
const MAX_DEPTH = 200;

/**
 * Streams an efetch reply, or a baseline or update file, holding one chunk's records at a time.
 * Throws, naming the line, on malformed XML, another kind of XML or an ERROR element; entries before it are yielded.
 */
export async function* readPubmedXml(chunks: AsyncIterable<string> | Iterable<string>): AsyncGenerator<PubmedEntry> {
  const ready: PubmedEntry[] = [];
  const parser = createParser(ready);
  try {
    for await (const chunk of chunks) {
      parser.write(chunk);
      yield* ready.splice(0);
    }
    parser.close();
  } catch (error) {
    yield* ready;
    throw error;
  }
}

function createParser(ready: PubmedEntry[]): SaxesParser {
  const parser = new SaxesParser();
  const open: Element[] = [];
  let root: string | undefined;
  let ignoredDepth = 0;
  let line = 0;

  const fail = (problem: string): never => {
    throw new DeepCriticalError(`line ${parser.line}: ${problem}`);
  };
  const addText = (text: string): void => {
    if (ignoredDepth === 0) open[open.length - 1]?.children.push(text);
  };
  const checkRoot = (): void => {
    if (!ROOTS.includes(root ?? "")) fail(`not PubMed XML: the root is <${root}>, not <PubmedArticleSet>.`);
  };

  parser.on("error", (error) => fail(`malformed or cut-off XML: ${error.message.replace(/^\d+:\d+: /, "")}`));
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (root === undefined) {
      root = name;
      // PubMed's own errors come under this root, and say more than its name does.
      if (root !== "eFetchResult") checkRoot();
    } else if (ignoredDepth > 0 || IGNORED.has(name)) {
      ignoredDepth++;
    } else {
      const element: Element = { name, attributes, children: [] };
      if (open.length === 0) line = parser.line;
      open[open.length - 1]?.children.push(element);
      if (open.push(element) > MAX_DEPTH) fail(`elements are nested more than ${MAX_DEPTH} deep.`);
    }
  });
  parser.on("closetag", () => {
    if (ignoredDepth > 0) {
      ignoredDepth--;
      return;
    }
    const element = open.pop();
    if (!element) checkRoot();
    else if (element.name === "ERROR") fail(`PubMed reported an error: ${flatten(element).trim().slice(0, 200)}`);
    else if (open.length === 0) for (const entry of entriesOf(element, line)) ready.push(entry);
  });
  return parser;
}

function entriesOf(element: Element, line: number): PubmedEntry[] {
  if (element.name === "DeleteCitation" || element.name === "DeleteDocument") {
    return element.children
      .filter((child) => typeof child !== "string")
      .map((pmid) => ({ kind: "deleted", pmid: flatten(pmid).trim() }));
  }
  const record = readPubmedRecord(element);
  return ["reason" in record ? { kind: "skipped", line, ...record } : { kind: "record", evidence: record, line }];
}
