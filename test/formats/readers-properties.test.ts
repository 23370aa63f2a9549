import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DeepCriticalError } from "../../src/domain/errors.js";
import { EvidenceSchema } from "../../src/domain/evidence.js";
import { openRecordFile } from "../../src/formats/record-file.js";
import { mangled, SEEDED } from "../support/arbitraries.js";
import { temporaryFolder } from "../support/cli.js";
import { pdfOf } from "./documents.js";

const each = (write) => (papers) => papers.map(write).join("");
const between = (start, write, end) => (papers) => `${start}${each(write)(papers)}${end}`;

/** How each format writes papers. In those that are `open`, nothing marks the end of a record. */
const FORMATS = {
  ris: { write: each(({ title, text }) => `TY  - JOUR\nTI  - ${title}\nAU  - Müller, A\nAB  - ${text}\nER  - \n\n`) },
  medline: {
    write: each(
      ({ title, text }, at) => `PMID- ${at + 1}\nLR  - 20200101\nTI  - ${title}\nAB  - ${text}\nSO  - Notes.\n\n`,
    ),
    open: true,
  },
  "wos-tagged": {
    write: between("FN Web of Science\nVR 1.0\n", ({ title, text }) => `PT J\nTI ${title}\nAB ${text}\nER\n\n`, "EF\n"),
  },
  "wos-table": {
    write: between("PT\tAU\tTI\tSO\tPY\tAB\n", ({ title, text }) => `J\tLee, A\t${title}\tNotes\t2020\t${text}\n`, ""),
    open: true,
  },
  "endnote-tagged": { write: each(({ title, text }) => `%0 Journal Article\n%T ${title}\n%X ${text}\n\n`), open: true },
  "cochrane-text": {
    write: each(({ title, text }, at) => `Record #${at + 1} of 9\nID: CN-${at}\nTI: ${title}\nAB: ${text}\n\n`),
    open: true,
  },
  bibtex: {
    write: each(({ title, text }, at) => `@article{key${at},\n  title = {${title}},\n  abstract = "${text}"\n}\n`),
  },
  jsonl: { write: each(({ title, text }) => `${JSON.stringify({ title, abstract: text })}\n`) },
  "csl-json": {
    write: (papers) =>
      JSON.stringify(
        papers.map(({ title, text }) => ({ type: "article-journal", title, abstract: text })),
        null,
        1,
      ),
  },
  csv: { write: between("title,year,abstract\n", ({ title, text }) => `"${title}",2020,"${text}"\n`, ""), open: true },
  "endnote-xml": {
    write: between(
      '<?xml version="1.0"?>\n<xml><records>',
      ({ title, text }) => `<record><titles><title>${title}</title></titles>\n<abstract>${text}</abstract></record>\n`,
      "</records></xml>",
    ),
  },
  "pubmed-xml": {
    write: between(
      "<PubmedArticleSet>\n",
      ({ title, text }, at) =>
        `<PubmedArticle><MedlineCitation><PMID>${at + 1}</PMID><Article><ArticleTitle>${title}</ArticleTitle>\n<Abstract><AbstractText>${text}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n`,
      "</PubmedArticleSet>",
    ),
  },
  jats: {
    write: between(
      "<pmc-articleset>\n",
      ({ title, text }) =>
        `<article><front><article-meta><title-group><article-title>${title}</article-title></title-group>\n<abstract><p>${text}</p></abstract></article-meta></front></article>\n`,
      "</pmc-articleset>",
    ),
  },
  markdown: {
    write: ([{ title, text }]) => `# ${title}\n\n## Abstract\n\n${text}\n`,
    name: "notes.md",
    single: true,
    open: true,
  },
  text: {
    write: ([{ title, text }]) => `${title}\n\nAbstract\n\n${text}\n`,
    name: "notes.txt",
    single: true,
    open: true,
  },
};

const word = fc.constantFrom(
  ..."aspirin β-blocker naïve 心脏 𝛼 IL-6 (n=12), 0.05; TI ER AB dose: [sic] it’s".split(" "),
);
const phrase = (start) =>
  fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => `${start} ${words.join(" ")} end`);
const paper = fc.record({ title: phrase("Trial"), text: phrase("Pain").map((text) => `${text}.`) });

/** The entries that a reader gives for a text that arrives in these parts, and our own error if it stopped with one. */
async function read(reader, name, parts) {
  async function* chunks() {
    yield* parts;
  }
  const whole = parts.join("");
  const file = {
    name,
    chunks,
    wholeText: async () => whole,
    wholeBytes: async () => new Uint8Array(Buffer.from(whole, "latin1")),
  };
  const entries = [];
  try {
    for await (const entry of reader.read(chunks(), file)) entries.push(entry);
  } catch (error) {
    if (!(error instanceof DeepCriticalError)) throw error;
    return { entries, error };
  }
  return { entries };
}

async function readerOf(name, content) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return (await openRecordFile(path)).reader;
}

const fieldsOf = ({ evidence }) => ({ title: evidence?.citation.title, text: evidence?.content });

describe.for(Object.entries(FORMATS))("%s", ([format, { write, name = "export", single, open }]) => {
  const papers = fc.array(paper, { minLength: 1, maxLength: single ? 1 : 4 });
  const check = async (arbitraries, holds) => {
    const reader = await readerOf(name, write(fc.sample(papers, SEEDED)[0]));
    expect(reader.format).toBe(format);
    const property = fc.asyncProperty(...arbitraries, (...values) =>
      holds((...parts) => read(reader, name, parts), ...values),
    );
    await fc.assert(property, { ...SEEDED, numRuns: 40 });
  };

  test("every record is read whole, wherever the chunks part and whatever ends the lines", () =>
    check([papers, fc.array(fc.nat()), fc.constantFrom("\n", "\r\n", "\r")], async (read, given, places, lineEnd) => {
      const clean = await read(write(given));
      const characters = [...write(given).replaceAll("\n", lineEnd)];
      const cuts = [0, ...places.map((place) => place % characters.length).sort((a, b) => a - b)];

      const parted = await read(...cuts.map((start, at) => characters.slice(start, cuts[at + 1]).join("")));

      expect(clean.entries.map(fieldsOf)).toEqual(given);
      expect(parted).toEqual(clean);
    }));

  test("a file that is cut off loses no record in silence", () =>
    check([papers, fc.nat()], async (read, given, place) => {
      const text = write(given);
      const start = text.slice(0, place % text.length);
      const { entries, error } = await read(start);
      const begun = start.match(/Trial /g)?.length ?? 0;
      const records = entries.filter(({ kind }) => kind === "record").map(fieldsOf);

      const trusted = open ? records.slice(0, -1) : records;
      expect(trusted).toEqual(given.slice(0, trusted.length));
      expect(records.length).toBeGreaterThanOrEqual(begun - 1);
      if (!error) expect(entries.length).toBeGreaterThanOrEqual(begun);
    }));

  test("a mangled file gives valid records, reasons or an error of our own", () =>
    check([papers.map(write).chain(mangled)], async (read, text) => {
      for (const entry of (await read(text)).entries) {
        if (entry.kind === "record") EvidenceSchema.parse(entry.evidence);
        else expect(entry).toMatchObject({ line: expect.any(Number), reason: expect.stringMatching(/\w/) });
      }
    }));
});

test("a mangled PDF gives a valid record, a reason or an error of our own", async () => {
  const pdf = Buffer.from(
    pdfOf([
      [
        ["A trial of aspirin", 700, 18],
        ...[650, 638, 626, 614].map((y) => [`Aspirin lowered pain in ${y} of the patients who took it.`, y]),
      ],
    ]),
  );
  const reader = await readerOf("paper.pdf", pdf);
  expect((await read(reader, "paper.pdf", [pdf.toString("latin1")])).entries).toMatchObject([{ kind: "record" }]);
  await fc.assert(
    fc.asyncProperty(mangled(pdf.toString("latin1")), async (text) => {
      const { entries, error } = await read(reader, "paper.pdf", [text]);
      expect(entries.length + Number(Boolean(error))).toBe(1);
      if (entries[0]?.kind === "record") EvidenceSchema.parse(entries[0].evidence);
    }),
    { ...SEEDED, numRuns: 25 },
  );
});
