import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EXPORT_FORMATS } from "../../src/formats/export-formats.js";
import { readGivenFirstName, readName } from "../../src/formats/names.js";
import { describeFileFault, openRecordFile } from "../../src/formats/record-file.js";
import { idOfRecord } from "../../src/formats/record-id.js";
import { writeRecords } from "../../src/formats/write-records.js";
import { temporaryFolder } from "../support/cli.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText, sharedPath } from "../support/shared-data.js";

async function readPath(path, encoding?) {
  const result = { format: undefined, records: [], skipped: [], error: undefined };
  try {
    const { reader, entries } = await openRecordFile(path, { encoding });
    result.format = reader.format;
    for await (const entry of entries) {
      if (entry.kind === "record") result.records.push(entry.evidence);
      else result.skipped.push(entry);
    }
  } catch (error) {
    result.error = describeFileFault(error);
  }
  return result;
}

function read(content, { name = "export", encoding = undefined } = {}) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return readPath(path, encoding);
}

async function exported(format, records) {
  let text = "";
  for await (const part of writeRecords(format, records)) text += part;
  return text;
}

const ris = (...lines) => `TY  - JOUR\n${lines.join("\n")}\nER  - \n`;
const only = async (content) => (await read(content)).records[0];

const SAMPLES = {
  ris: ris(
    "TI  - Café coffee & sleep",
    "AU  - Müller, Anna B.",
    "AU  - Night Owls,",
    "PY  - 2019",
    "DA  - SEP 22",
    "T2  - Sleep Notes",
    "SP  - 10",
    "EP  - 19",
    "DO  - https://dx.doi.org/10.1000/ABC",
    "PM  - 123",
    "AB  - Sleep fell by 5%",
    "(p<0.05).",
    "M3  - Retracted Publication",
    "LA  - Welsh",
  ),
  medline: `PMID- 123
LR  - 20200101
DP  - 2019 Sep 22
TI  - Café coffee &
      sleep
PG  - 10-19
LID - S1 [pii]
LID - 10.1000/ABC [doi]
AB  - Sleep fell by 5%
      (p<0.05).
AU  - Müller AB
CN  - Night Owls
LA  - Welsh
JT  - Sleep Notes
RIN - Sleep Notes. 2020;2:1. PMID: 999
SO  - Sleep Notes. 2019.
`,
  "wos-tagged": `FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Müller, AB
CA Night Owls
TI Café coffee &
   sleep
SO Sleep Notes
LA Welsh
DT Article; Retracted Publication
AB Sleep fell by 5%
   (p<0.05).
PD SEP 22
PY 2019
BP 10
EP 19
DI 10.1000/ABC
PM 123
ER
`,
  bibtex: String.raw`@string{notes = "Sleep Notes"}
@Article{key 1,
  title = {{Caf\'{e}} coffee \& sleep},
  author = {M{\"u}ller, Anna B. and {Night Owls} and others},
  journal = notes, year = 2019, month = sep, day = {22},
  pages = "10--19", doi = {10.1000/ABC}, pmid = {123},
  abstract = {Sleep fell by 5%
    (p{\textless}0.05).},
  note = {Retraction in: Sleep Notes 2020},
  language = {Welsh}
}
`,
  "endnote-xml": `<?xml version="1.0"?><xml><records><record><contributors><authors><author>Müller, Anna B.</author>
<author>Night Owls,</author></authors><secondary-authors><author>Editor, E.</author></secondary-authors></contributors>
<titles><title><style face="italic">Café</style><style> coffee &amp; sleep</style></title>
<secondary-title>Sleep Notes</secondary-title></titles><pages>10-19</pages>
<dates><year>2019</year><pub-dates><date>Sep 22</date></pub-dates></dates><accession-num>123</accession-num>
<abstract>Sleep fell by 5% (p&lt;0.05).</abstract><notes>Journal Article&#xD;Retracted Publication</notes>
<electronic-resource-num>10.1000/ABC</electronic-resource-num><remote-database-provider>NLM</remote-database-provider>
<language>Welsh</language></record></records></xml>`,
  "csl-json": JSON.stringify(
    [
      {
        type: "article-journal",
        title: "Café coffee &amp; sleep",
        author: [{ family: "Müller", given: "Anna B." }, { literal: "Night Owls" }],
        issued: { "date-parts": [["2019", 9, 22]] },
        "container-title": ["Sleep Notes"],
        page: "10-19",
        DOI: "10.1000/ABC",
        note: "PMID: 123",
        abstract: "<jats:p>Sleep fell by 5% (p<0.05).</jats:p>",
        status: "retracted",
        language: "Welsh",
      },
    ],
    null,
    2,
  ),
};

describe.each(Object.entries(SAMPLES))("%s", (format, sample) => {
  test("gives every field, and keeps those that have no place", async () => {
    const result = await read(sample);
    expect(result).toMatchObject({ format, skipped: [], error: undefined });
    expect(result.records).toMatchObject([
      {
        id: "pmid:123",
        content: "Sleep fell by 5% (p<0.05).",
        retracted: true,
        citation: {
          title: "Café coffee & sleep",
          authors: ["Müller AB", "Night Owls"],
          date: "2019-09-22",
          journal: "Sleep Notes",
          pages: "10-19",
          doi: "10.1000/ABC",
        },
      },
    ]);
    expect(Object.values(result.records[0].otherFields)).toContain("Welsh");
  });

  test("reads the same with a BOM and CRLF, gzipped, or in a named encoding", async () => {
    const clean = await read(sample);
    expect(await read(`\uFEFF${sample.replaceAll("\n", "\r\n")}`)).toEqual(clean);
    expect(await read(gzipSync(sample))).toEqual(clean);
    expect(await read(Buffer.from(sample, "latin1"), { encoding: "windows-1252" })).toEqual(clean);
    expect(await read(Buffer.from(`\uFEFF${sample}`, "utf16le"), { encoding: "utf-16le" })).toEqual(clean);
  });

  test("names the record that is cut off", async () => {
    const { records, skipped, error } = await read(sample.slice(0, sample.indexOf("Welsh")));
    expect(records).toEqual([]);
    expect(skipped[0]?.reason ?? error).toContain("cut off");
  });
});

test.each([
  ["Latin-1", Buffer.from(SAMPLES.ris, "latin1")],
  ["UTF-16", Buffer.from(`\uFEFF${SAMPLES.ris}`, "utf16le")],
  ["UTF-16 without a BOM", Buffer.from(ris("TI  - Plain"), "utf16le")],
])("%s gets a message that names the flag", async (_name, bytes) => {
  expect((await read(bytes)).error).toMatch(/not UTF-8.*--encoding/);
});

test.each([
  [ris("TI  - One") + ris("PY  - 2020") + ris("TI  - Two"), 4],
  ["@article{a, title={One}}\n@article{b, title={Open {brace}}\n@article{c, title={Two}}", 2],
  ['[{"type":"book","title":"One"},\n{"title":oops},\n{"type":"book","title":"Two"}]', 2],
])("a bad record is skipped by its line, and the rest is read", async (content, line) => {
  const { records, skipped } = await read(content);
  expect(records.map(({ citation }) => citation.title)).toEqual(["One", "Two"]);
  expect(skipped).toMatchObject([{ line }]);
});

test.each([
  [["AN  - 123", "DB  - PubMed"], "123"],
  [["AN  - 123", "DP  - NLM"], "123"],
  [["AN  - MEDLINE:123"], "123"],
  [["ID  - 123", "DB  - Ovid MEDLINE(R)"], "123"],
  [["L2  - http://ovidsp.example/ovidweb.cgi?T=JS&D=med12&NEWS=N&AN=123"], "123"],
  [["C2  - 123", "DB  - Scopus"], "123"],
  [["C5  - 123", "DB  - Embase"], "123"],
  [["C3  - PUBMED 123,EMBASE 456"], "123"],
  [["AN  - 123"], undefined],
  [["AN  - 123", "DB  - Embase", "DB  - Medline"], undefined],
  [["ID  - 123", "DB  - PubMed"], undefined],
  [["L2  - http://ovidsp.example/ovidweb.cgi?T=JS&D=emed12&NEWS=N&AN=123"], undefined],
  [["N1  - Comment in: Sleep Notes. 2020. PMID: 123"], undefined],
])("RIS with %j has the PMID %s", async (lines, pmid) => {
  expect((await only(ris("TI  - A trial", ...lines))).citation.pmid).toBe(pmid);
});

test.each([
  [["TI  - A trial (Retracted article. See vol. 3, pg. 1, 2020)"], true],
  [["TI  - A trial", "M3  - Retracted"], true],
  [["TI  - A trial", "N1  - Comment in (CIN), Retraction in (RIN)"], true],
  [["TI  - A trial", "KW  - retracted article"], true],
  [["TI  - A trial (Retraction of vol 2, pg 9)", "N1  - Retraction of: Sleep Notes 2019"], false],
  [["TI  - Gum retraction in adults", "KW  - Retraction of Publication as Topic"], false],
])("RIS with %j is retracted: %s", async (lines, retracted) => {
  expect((await only(ris(...lines))).retracted).toBe(retracted);
});

test.each([
  [String.raw`TNF-$\alpha$ at 10$^{6}$ per m\textsuperscript{2}`, "TNF-α at 10⁶ per m²"],
  [String.raw`Stra\ss e, Gar\c{c}on, Mart{\'\i}n`, "Straße, Garçon, Martín"],
  ["Costs of $5 to $10 in ~40% of cases", "Costs of $5 to $10 in ~40% of cases"],
  [String.raw`It did \emph{not} help, 5 \pm 2`, "It did not help, 5 ± 2"],
])("the BibTeX title %s is plain text", async (title, plain) => {
  expect((await only(`@article{a, title = {${title}}}`)).citation.title).toBe(plain);
});

test("BibTeX may have quotes inside quotes, and entries that share a line", async () => {
  const { records } = await read('@article{a, title = "On "sleep", again",}@article{b,\ntitle={Two}}');
  expect(records.map(({ citation }) => citation.title)).toEqual(['On "sleep", again', "Two"]);
});

test("notes that quote a reference are not taken for an export", async () => {
  const { format } = await read("# Notes\n\nCite it so:\n\n```\n@article{a, title={One}}\n```\n", { name: "notes.md" });
  expect(format).not.toBe("bibtex");
});

test("people's names become a family name and initials", () => {
  expect(["Smith, J.-P.", "Smith J.P.", "Smith, Jr., John Paul", "SMITH, JOHN"].map(readName)).toEqual([
    "Smith JP",
    "Smith JP",
    "Smith JP",
    "SMITH J",
  ]);
  expect(readGivenFirstName("Jan van der Berg")).toBe("van der Berg J");
  expect(readGivenFirstName("Sleep Trial Group")).toBe("Sleep Trial Group");
});

test("a gzip bomb and an endless record are refused", async () => {
  expect((await read(gzipSync(ris("TI  - One") + `${" ".repeat(999)}\n`.repeat(30_000)))).error).toContain("unzip it");
  expect((await read(`TY  - JOUR\n${`${"x".repeat(999)}\n`.repeat(11_000)}`)).error).toContain("10,000,000 characters");
});

describe.each(EXPORT_FORMATS)("an export as %s", (format) => {
  test("gives back any record unchanged", async () => {
    const awkward = [
      "=1+1",
      "'=",
      "\nER  - \n",
      "@article{",
      "}",
      "\\",
      "<b>",
      "&amp;",
      "--",
      "$x$",
      "NA",
      "é",
      " and ",
    ];
    const text = fc
      .array(fc.oneof(fc.constantFrom(...awkward), fc.string({ minLength: 1 })), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.join(""));
    const texts = fc.array(text, { minLength: 1, maxLength: 2 });
    const citation = fc.record(
      {
        source: fc.constant("library"),
        title: text,
        authors: fc.array(fc.oneof(text, fc.constantFrom("van der Berg JP", "Sleep Trial Group")), { maxLength: 3 }),
        date: fc.constantFrom("2020", "2020-05", "2020-05-22"),
        journal: text,
        pages: fc.oneof(text, fc.constant("10-19")),
        pmid: fc.constant("123"),
        doi: fc.constant("10.1002/(SICI)1-2<3::AID>3.0.CO;2-X"),
        url: fc.constant("https://pubmed.ncbi.nlm.nih.gov/456/"),
        recordId: text,
      },
      { requiredKeys: ["source", "title", "authors"] },
    );
    const record = fc.record(
      {
        citation,
        content: fc.oneof(text, fc.constantFrom("", "METHODS: We slept\nRESULTS: Well.")),
        retracted: fc.boolean(),
        mesh: texts,
        keywords: texts,
        publicationTypes: texts,
        otherFields: fc.record({ N1: text }),
        passages: fc.array(fc.record({ location: text, text }), { minLength: 1, maxLength: 2 }),
      },
      { requiredKeys: ["citation", "content", "retracted"] },
    );
    const records = fc.sample(record, { numRuns: 500, seed: 1 }).map((each) => ({ ...each, id: idOfRecord(each) }));

    const back = await read(await exported(format, records));

    expect(back).toMatchObject({ format, skipped: [], error: undefined });
    for (const [index, each] of records.entries()) expect(back.records[index]).toEqual(each);
  });
});

test("a spreadsheet takes no exported text for a formula", async () => {
  expect(await exported("csv", [await only(ris("TI  - =SUM(A1)"))])).toContain(",'=SUM(A1),");
});

sharedTest(
  "real exports give their counts and first records, and survive each export",
  { timeout: 120_000 },
  async () => {
    const all = [];
    for (const [name, expected] of Object.entries(JSON.parse(readSharedText("exports/expected.json")))) {
      if (!(expected.format in SAMPLES)) continue;
      const { format, records, skipped } = await readPath(
        sharedPath(`exports/${name}`),
        name === "latin1.bib" ? "latin1" : undefined,
      );
      const { title, date, doi = null } = records[0].citation;
      expect({
        name,
        format,
        records: records.length,
        skipped,
        first: { title, year: Number.parseInt(date, 10), doi },
      }).toEqual({
        name,
        format: expected.format,
        records: expected.records,
        skipped: [],
        first: expected.first,
      });
      all.push(...records);
    }
    for (const format of EXPORT_FORMATS) expect((await read(await exported(format, all))).records).toEqual(all);
  },
);
