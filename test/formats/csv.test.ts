import { expect, test } from "vitest";
import { splitAuthors } from "../../src/formats/csv-authors.js";
import { openTable } from "../../src/formats/csv-table.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText, sharedPath } from "../support/shared-data.js";
import { readPath, readSaved } from "./documents.js";

const CLEAN = 'id,title,authors,year,Decision\na1,"Zinc, for colds","Ames B; Cole DE",2020,include\n';

test.each([
  ["a clean file", CLEAN],
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["semicolons", 'sep=;\nid;title;authors;year;Decision\na1;Zinc, for colds;"Ames B; Cole DE";2020;include'],
  ["tabs", "ID\tTITLE\tAuthors\tYear\tDecision\na1\tZinc, for colds\tAmes B; Cole DE\t2020\tinclude\n"],
  ["a title and empty rows", `Title,My review,,,\n\n${CLEAN.replace("\n", "\n,,,,\n\n")},,,,\n`],
  ["spaces around cells", 'id, title, authors, year, Decision\na1, "Zinc, for colds" , Ames B; Cole DE, 2020, include'],
])("a table with %s gives the same record", async (_, text) => {
  const { records, skipped } = await readSaved("refs.csv", text);
  expect(skipped).toEqual([]);
  expect(records).toMatchObject([
    {
      citation: { recordId: "a1", title: "Zinc, for colds", authors: ["Ames B", "Cole DE"], date: "2020" },
      otherFields: { Decision: "include" },
    },
  ]);
});

test("a row of totals is named and left out, while a paper called TOTAL goes in", async () => {
  const rows = ["TOTAL,Ames B,2015,120", "Total knee replacement,,2016,80", "Total,,,200", "Grand total:,,,200"];
  const { records, skipped } = await readSaved("refs.csv", `title,authors,year,patients\n${rows.join("\n")}`);
  expect(records.map(({ citation }) => citation.title)).toEqual(["TOTAL", "Total knee replacement"]);
  expect(skipped).toEqual([4, 5].map((line) => ({ line, reason: "the row holds totals" })));
});

test("bad rows are named by line, and every other row goes in", async () => {
  const rows = [
    '1,"Two\nlines",2001',
    '2,"Never closed,2002',
    '3,"Third",2003',
    "4,Too,many,2004",
    "5,,2005",
    '6,A 5" cut,2006',
  ];
  const { records, skipped } = await readSaved("refs.csv", `id,title,year\r\n${rows.join("\r\n")}`);
  expect(records.map(({ citation }) => citation.title)).toEqual(["Two lines", "Third", 'A 5" cut']);
  expect(skipped).toEqual([
    { line: 4, reason: expect.stringContaining("quotation mark") },
    { line: 6, reason: expect.stringContaining("4 cells but the header has 3") },
    { line: 7, reason: expect.stringContaining("title") },
  ]);
});

test("rows keep their lines across batches, and arrive before the file ends", async () => {
  let sent = 0;
  async function* chunks() {
    yield "study,note\n";
    for (; sent < 3000; sent++) yield `s${sent},"${"x".repeat(60)}\n'=1"\n`;
  }
  const { rows } = await openTable(chunks(), (cells) => cells.includes("study"), "no header");
  const seen = [];
  for await (const { line, cells } of rows) seen.push({ line, study: cells[0], sent });
  expect(seen[0].sent).toBeLessThan(3000);
  expect(seen.map(({ line, study }) => [line, study])).toEqual(
    Array.from({ length: 3000 }, (_, at) => [2 + 2 * at, `s${at}`]),
  );
});

test("the guard against formulas is undone, and other apostrophes stay", async () => {
  const { records } = await readSaved("refs.csv", "title,year\n'=SUM(A1),2020\n'Tis the season,2021\n");
  expect(records.map(({ citation }) => citation.title)).toEqual(["=SUM(A1)", "'Tis the season"]);
});

test("a table that lists no papers says which column it lacks", async () => {
  await expect(readSaved("doses.csv", "drug,dose\nzinc,5\n")).rejects.toThrow(/"title"/);
});

test.each([
  ["Ames B, Cole DE.", ["Ames B", "Cole DE"]],
  ["Ames, B., Cole, D.E.", ["Ames, B.", "Cole, D.E."]],
  ["Ames, Bo and Cole, Di", ["Ames, Bo", "Cole, Di"]],
  ["Ames B.de Cole D. E.", ["Ames B.", "de Cole D. E."]],
  ["Bo Ames, Di Cole", ["Bo Ames", "Di Cole"]],
  ["van der Berg, Jan", ["van der Berg, Jan"]],
  ["Food and Drug Administration", ["Food and Drug Administration"]],
])("the authors in %s are told apart", (cell, names) => {
  expect(splitAuthors(cell)).toEqual(names);
});

test("Covidence's columns are read", async () => {
  const { record } = await readSaved(
    "screen.csv",
    "Title,Authors,Abstract,Published Year,Published Month,Journal,Volume,Issue,Pages,Accession Number,DOI,Ref,Covidence #,Study,Notes,Tags\n" +
      'Zinc,"Ames, B.; Cole, D.",It helped.,2020,Mar,Lancet,3,2,1-9,77,10.1/z,,#12,Ames 2020,,maybe',
  );
  expect(record).toMatchObject({
    content: "It helped.",
    citation: { authors: ["Ames B", "Cole D"], date: "2020-03", doi: "10.1/z", recordId: "#12" },
    otherFields: { Study: "Ames 2020", Tags: "maybe", "Accession Number": "77" },
  });
});

test("Embase's export with one field on each row is read", async () => {
  const record = (title) =>
    `"TITLE","${title}"\n"AUTHOR NAMES","Ames B.","Cole D.E."\n"SOURCE","Lancet (2020) 3:2 (1-9). Date of Publication: 2020"\n\n`;
  const { records } = await readSaved(
    "records.csv",
    `"SEARCH QUERY","zinc"\n"-----"\n\n${record("Zinc")}${record("Iron")}`,
  );
  const citation = { authors: ["Ames B", "Cole DE"], journal: "Lancet", date: "2020", pages: "1-9" };
  expect(records.map((each) => each.citation)).toMatchObject([
    { title: "Zinc", ...citation },
    { title: "Iron", ...citation },
  ]);
});

test("a row from the classic ClinicalTrials.gov is a registration in today's spelling", async () => {
  const { record } = await readSaved(
    "trials.csv",
    "Rank,NCT Number,Title,Status,Study Results,Conditions,Interventions,Phases,Enrollment,Study Designs,Start Date\n" +
      '1,NCT00000001,Zinc,"Active, not recruiting",Has Results,Cold|Flu,Drug: Zinc,Phase 2,40,"Allocation: Randomized|Masking: Double (Participant, Investigator)","May 3, 2019"',
  );
  expect(record.id).toBe("nct:NCT00000001");
  expect(record.registration).toEqual({
    status: "ACTIVE_NOT_RECRUITING",
    phases: ["PHASE2"],
    allocation: "RANDOMIZED",
    masking: "DOUBLE",
    enrollment: 40,
    startDate: "2019-05-03",
    conditions: ["Cold", "Flu"],
    interventions: ["Zinc"],
    hasResults: true,
  });
});

sharedTest("real tables give their expected values", async () => {
  const expected = Object.entries(JSON.parse(readSharedText("exports/expected.json")));
  const tables = expected.filter(([, { format }]) => format === "csv");
  expect(tables).toHaveLength(8);
  for (const [name, { records: count, first }] of tables) {
    const { records, record } = await readPath(sharedPath(`exports/${name}`));
    const { title, date, doi = null } = record.citation;
    expect([records.length, { title, doi, year: Number.parseInt(date, 10) || null }], name).toEqual([count, first]);
  }
});
