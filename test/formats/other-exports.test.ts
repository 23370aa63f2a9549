import { expect, test } from "vitest";
import { readSaved } from "./documents.js";

const PAPER = {
  title: '"Zinc" for colds',
  authors: ["Ames B", "Cole DE"],
  journal: "Cold Notes",
  volume: "3",
  pages: "10-19",
  doi: "10.1000/abc",
  pmid: "123",
};

test.each([
  [
    "EndNote's tags",
    "refs.enw",
    `%0 Journal Article\n%T "Zinc" for colds\n%A Ames, Bo\n%A Cole, Di E.\n%J Cold Notes\n%V 3\n%P 10-19\n%D 2020
%R 10.1000/abc\n%M 123\n%~ PubMed\n\n%0 Book\n%T Iron\n`,
  ],
  [
    "Cochrane's plain text",
    "citation-export.txt",
    `Record #1 of 2\nID: CN-1\nAU: Ames B\nAU: Cole DE\nTI: "Zinc" for colds\nSO: Cold Notes\nYR: 2020\nVL: 3
PG: 10‐19\nPM: PUBMED 123\nDOI: 10.1000/abc\n\nRecord #2 of 2\nID: CN-2\nTI: Iron\n`,
  ],
  [
    "Web of Science's table",
    "savedrecs.txt",
    `\uFEFFPT\tAU\tTI\tSO\tID\tPY\tVL\tBP\tEP\tDI\tPM\tUT\r
J\tAmes, B; Cole, DE\t"Zinc" for colds\tCold Notes\tMETALS\t2020\t3\t10\t19\t10.1000/abc\t123\tWOS:1\t\r\nJ\t\tIron\r\n`,
  ],
  [
    "OpenAlex's table",
    "works.csv",
    `title,publication_year,doi,ids.pmid,primary_location.source.display_name,biblio.volume,biblio.first_page,biblio.last_page,authorships.author.display_name
"""Zinc"" for colds",2020,https://doi.org/10.1000/abc,https://pubmed.ncbi.nlm.nih.gov/123,Cold Notes,3,10,19,Ames B|Cole DE\nIron,2019\n`,
  ],
  [
    "EBSCO's table",
    "ebsco.csv",
    `Article Title,Author,Journal Title,Publication Date,Volume,Pages,DOI,PMID
"""Zinc"" for colds","Ames, Bo; Cole, Di E.",Cold Notes,="20200501",="3",10-19,10.1000/abc,123\nIron,,,="2019"\n`,
  ],
])("%s gives its records", async (_, name, text) => {
  const { records, skipped } = await readSaved(name, text);
  expect(skipped).toEqual([]);
  expect(records.map(({ citation }) => citation)).toMatchObject([
    { ...PAPER, date: expect.stringMatching(/^2020/) },
    { title: "Iron" },
  ]);
});

test("a PMCID that stands before its PMID stays with its own record", async () => {
  const text = "PMC - PMC1\nPMID- 11\nTI  - Zinc\n\nPMC - PMC2\nTI  - Salt\n\nPMC - PMC3\nPMID- 33\nTI  - Iron\n";
  const { records, skipped } = await readSaved("pmc_result.txt", text);
  expect(skipped).toEqual([]);
  expect(records.map(({ citation }) => [citation.pmcid, citation.pmid, citation.title])).toEqual([
    ["PMC1", "11", "Zinc"],
    ["PMC2", undefined, "Salt"],
    ["PMC3", "33", "Iron"],
  ]);
});

test.each([
  ["refs.xlsx", Buffer.from([0x50, 0x4b, 3, 4, 0xff]), /spreadsheet as CSV/],
  ["refs.xls", Buffer.from([0xd0, 0xcf, 0x11, 0xe0]), /spreadsheet as CSV/],
  ["scan.png", Buffer.from("\x89PNG\r\n", "latin1"), /picture/],
  [
    "abstract.txt",
    "1. Cold Notes. 2020.\n\nZinc.\n\nPMID: 1\n\n2. Cold Notes. 2021.\n\nIron.\n\nPMID: 2\n",
    /"PubMed"/,
  ],
  ["paper.pdf", "<!DOCTYPE html><html><body>Sign in</body></html>", /web page/],
  ["scopus.txt", "Scopus\nEXPORT DATE: 1 May 2020\n\nAmes B.\nZinc for colds\n", /Scopus.*RIS/],
  ["records.txt", "RECORD 1\nTITLE\n  Zinc for colds\n", /Embase.*RIS/],
  ["ovid.txt", "<1>\nUI  - 123\nTI  - Zinc for colds\n", /Ovid.*RIS/],
  ["refworks.txt", "RT Journal Article\nT1 Zinc for colds\n", /RefWorks.*RIS/],
])("%s is named for what it is, and is not taken for prose", async (name, content, message) => {
  await expect(readSaved(name, content)).rejects.toThrow(message);
});

test("RIS pasted from a page, with no-break spaces and long dashes, is read", async () => {
  const { record } = await readSaved("pasted.ris", "TY\u00a0 - JOUR\nTI  – Zinc\nPY\u00a0\u00a0-\u00a02020\nER  – \n");
  expect(record.citation).toMatchObject({ title: "Zinc", date: "2020" });
});

test("a full text with no identifier keeps its id through JSON Lines", async () => {
  const { record } = await readSaved(
    "notes.md",
    "# Zinc notes\n\nColds are common.\n\n## Results\n\nZinc did not help.\n",
  );
  expect((await readSaved("library.jsonl", JSON.stringify(record))).record).toEqual(record);
});
