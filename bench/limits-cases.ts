import { closeSync, ftruncateSync, openSync, writeFileSync, writeSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { pdfOf } from "../test/formats/documents.js";

const MB = 1e6;
/** Far past every limit on a record, and too large to hold under the cap. */
const LARGE = 300 * MB;

type Write = (path: string) => void;

/** `file` is written by `write` and takes the place of "{}" in `args`. */
export type Case = { name: string; args: string[]; refusal: RegExp; file?: string; write?: Write };

const sparse =
  (start: string, bytes: number): Write =>
  (path) => {
    const file = openSync(path, "w");
    writeSync(file, start);
    ftruncateSync(file, bytes);
    closeSync(file);
  };

const repeated =
  (start: string, unit: string, bytes = LARGE): Write =>
  (path) => {
    const file = openSync(path, "w");
    const block = Buffer.from(unit.repeat(Math.ceil(Math.min(bytes, MB) / unit.length)));
    for (let size = writeSync(file, start); size < bytes; ) size += writeSync(file, block);
    closeSync(file);
  };

const whole =
  (content: () => string | Buffer): Write =>
  (path) =>
    writeFileSync(path, content());
const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

const imported = (name: string, file: string, write: Write, refusal: RegExp): Case => ({
  name: `import: ${name}`,
  args: ["library", "import", "{}"],
  file,
  write,
  refusal,
});

const WORDS = "aspirin lowered pain ";
const RECORD = /more than 10,000,000 characters/;
const XML = /50,000,000 characters of XML/;
const TAGS = /500,000 tags/;
const STUDIES = "study,events_t,n_t,events_c,n_c\n";
const PUBMED = "<PubmedArticleSet><PubmedArticle><MedlineCitation><Article>";
const JATS = "<article><front><article-meta></article-meta></front><body>";

export const CASES: Case[] = [
  imported("4,000 MB", "a.ris", sparse("TY  - JOUR\n", 4001 * MB), /more than 4,000 MB/),
  imported("PDF of 250 MB", "a.pdf", sparse("%PDF-1.4\n", 251 * MB), /more than 250 MB/),
  imported(
    "PDF of 2,000 pages",
    "a.pdf",
    whole(() => pdfOf(Array(2001).fill([["Text", 700]]))),
    /2,000 pages/,
  ),
  imported("full text", "a.md", repeated("# Notes\n", `${WORDS}\n`), /5,000,000 characters/),
  imported("line", "a.jsonl", repeated('{"title":"', WORDS), /5,000,000 characters/),
  imported("table's row", "a.csv", repeated("title,abstract\nA,", WORDS), /5,000,000 characters/),
  imported("RIS record", "a.ris", repeated("TY  - JOUR\n", `KW  - ${WORDS.repeat(10)}\n`), RECORD),
  imported("RIS record of empty fields", "a.ris", repeated("TY  - JOUR\n", "KW  -\n"), /200,000 fields/),
  imported("MEDLINE record", "a.nbib", repeated("PMID- 1\nTI  - A\n", `      ${WORDS}\n`), RECORD),
  imported("BibTeX entry", "a.bib", repeated("@article{a,\ntitle = {", `${WORDS}\n`), RECORD),
  imported("CSL-JSON record", "a.json", repeated('[{"type":"book","title":"', WORDS), RECORD),
  imported("EndNote XML record", "a.xml", repeated("<xml><records><record>", `<keyword>${WORDS}</keyword>`), RECORD),
  imported("PubMed XML record", "a.xml", repeated(PUBMED, "<Author>A</Author>"), TAGS),
  imported("PubMed XML text", "a.xml", repeated(PUBMED, WORDS), XML),
  imported("PubMed XML depth", "a.xml", repeated(PUBMED, "<i>"), /nested more than 200/),
  imported("JATS article", "a.xml", repeated(JATS, `<p>${WORDS.repeat(20)}</p>`), XML),
  imported("JATS article of small elements", "a.xml", repeated(JATS, "<td>1</td>"), TAGS),
  imported("text between JATS articles", "a.xml", repeated(`${JATS}<p>Pain fell.</p></body></article>`, WORDS), XML),
  imported("lines above a header", "a.csv", repeated("", "a note\n"), /no format|header/),
  imported(
    "gzip ratio",
    "a.ris.gz",
    whole(() =>
      gzipSync(
        `TY  - JOUR\nTI  - A\nER  -\n${" "
          .repeat(999)
          .concat("\n")
          .repeat(LARGE / 1000)}`,
      ),
    ),
    /300 times/,
  ),
  {
    name: "dedupe: 300,000 records",
    args: ["dedupe", "{}"],
    file: "a.jsonl",
    write: whole(() => lines(300_001, (at) => `{"title":"Trial ${at}"}`)),
    refusal: /300,000/,
  },
  { name: "meta: 20 MB", args: ["meta", "{}"], file: "a.csv", write: sparse(STUDIES, LARGE), refusal: /20 MB/ },
  {
    name: "meta: 5,000 rows",
    args: ["meta", "{}"],
    file: "a.csv",
    write: repeated(STUDIES, "A,1,10,2,10\n", 18 * MB),
    refusal: /5,000 studies/,
  },
  {
    name: "replay: 200 MB",
    args: ["runs", "replay", "{}"],
    file: "a.json",
    write: sparse("{", LARGE),
    refusal: /200 MB/,
  },
  {
    name: "list: 2 MB",
    args: ["research", "--batch", "{}"],
    file: "a.txt",
    write: sparse("Why?", LARGE),
    refusal: /2 MB/,
  },
  {
    name: "list: 1,000 questions",
    args: ["research", "--batch", "{}"],
    file: "a.txt",
    write: whole(() => lines(1001, (at) => `Is drug ${at} safe?`)),
    refusal: /1,?000 questions/,
  },
  { name: "research: question", args: ["research", WORDS.repeat(5000)], refusal: /too long/ },
  { name: "search: query", args: ["search", WORDS.repeat(5000)], refusal: /10,?000|too long/ },
  { name: "search: 1,000 results", args: ["search", "aspirin", "--max", "1001"], refusal: /1,?000/ },
  { name: "library search: query", args: ["library", "search", WORDS.repeat(5000)], refusal: /10,?000|too long/ },
  { name: "a source's endless reply", args: ["search", "aspirin", "--sources", "europepmc"], refusal: /50 MB/ },
];
