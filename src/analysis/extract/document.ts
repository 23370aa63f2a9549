import { readSentences } from "../../appraisal/sections.js";
import { abstractOf, type Evidence } from "../../domain/evidence.js";
import type { FigureQuote } from "../../domain/figures.js";
import { readJats } from "../../formats/jats.js";
import { splitSentences } from "../../text/sentences.js";
import { plain } from "./plain.js";
import { readAlignedTable, readPipeTable, type Table } from "./table-layout.js";

/** `text` is plain, and `quote` is as the source has it. Only a sentence that `reports` may give a result. */
export type Statement = { text: string; quote: FigureQuote; reports: boolean; inAbstract: boolean };
export type Document = { statements: Statement[]; tables: Table[] };

const MARKDOWN_TABLE = /:{3,} ?table-wrap[\s\S]*?(?::{4,}(?! ?table-wrap)|(?=:{4,} ?table-wrap)|$(?![\s\S]))/;
const PIPE_TABLE = /^(?:(?:\*\*)?Table\b[^|\n]*\n+)?(?:[^\n|]*\|[^\n]*(?:\n|$)){2,}/;
const XML_TABLE = /<table-wrap[\s>][\s\S]*?<\/table-wrap>/;
const TABLES = new RegExp([MARKDOWN_TABLE, XML_TABLE, PIPE_TABLE].map(({ source }) => source).join("|"), "gm");
const BREAK = /(?:^|\s)#{1,6} |<\/?(?:p|title|sec|abstract|body|fig|figure|figcaption|caption)\b[^<>]*>/;
const NOT_OWN =
  /\b(?:previous(?:ly)?|earlier|prior|other|recent) (?:\w+ )?(?:stud(?:y|ies)|trials?|reported)\b|\bet al\b|\bsample size\b|\bassum(?:ed|ing)\b/i;
const LONGEST_SENTENCE = 2000;

function statementsIn(text: string, location: string, reports: boolean, inAbstract = false): Statement[] {
  return splitSentences(text)
    .filter((sentence) => sentence.text.length <= LONGEST_SENTENCE)
    .map(({ text }) => ({
      text: plain(text),
      quote: { text, location },
      reports: reports && !NOT_OWN.test(text),
      inAbstract,
    }));
}

function tablesIn(block: string): Table[] {
  if (block.startsWith(":::")) return [readAlignedTable(block)];
  if (!block.startsWith("<table-wrap")) return [readPipeTable(block, "Table")];
  // Cells stand apart in XML, so only the whole table can be quoted.
  return (readJats(`<sec><title>Results</title><p>Table</p>${block}</sec>`).passages ?? [])
    .filter(({ part }) => part === "table")
    .map(({ text, location }) => readPipeTable(text, location))
    .map((table) => ({ ...table, source: block, lines: table.lines.map((line) => ({ ...line, raw: block })) }));
}

/** Plain text, Markdown or JATS XML. */
export function documentOfText(text: string): Document {
  const resultsStart = /(?:^|\s)# Results\b|<\/abstract>/i.exec(text)?.index ?? text.length;
  const prose = (part: string, inAbstract: boolean): Statement[] =>
    part
      .replace(TABLES, "<p>")
      .split(BREAK)
      .flatMap((piece) => statementsIn(piece, "Text", true, inAbstract));
  return {
    statements: [...prose(text.slice(0, resultsStart), true), ...prose(text.slice(resultsStart), false)],
    tables: [...text.matchAll(TABLES)].flatMap(([block]) => tablesIn(block)),
  };
}

/** An introduction or a discussion gives other studies' figures, so neither is read. */
export function documentOfRecord(record: Evidence): Document {
  const abstract = abstractOf(record);
  const passages = (record.passages ?? []).filter(({ part }) => part !== "abstract");
  const place = passages.find(({ text }) => text === abstract)?.location ?? "Abstract";
  return {
    statements: [
      ...readSentences({ ...record, content: abstract, passages: [] }).flatMap(({ text, role }) =>
        statementsIn(text, place, role !== "background" && role !== "aim", true),
      ),
      ...passages
        .filter(({ part }) => !part || part === "methods" || part === "results")
        .flatMap(({ text, location, part }) => statementsIn(text, location, part === "results")),
    ],
    tables: passages.filter(({ part }) => part === "table").map(({ text, location }) => readPipeTable(text, location)),
  };
}
