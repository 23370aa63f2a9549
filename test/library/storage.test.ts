import { expect } from "vitest";
import { LibraryTool } from "../../src/library/library-tool.js";
import { paper } from "../support/evidence.js";
import { postgresTest } from "../support/postgres.js";
import {
  jsonLines,
  noise,
  onBothDatabases,
  postgresLibraryOf,
  libraryOf as sqliteLibraryOf,
  topicModel,
} from "./setup.js";

const pmids = (evidence) => evidence.map(({ citation }) => Number(citation.pmid));
const ROWS = [
  { pmid: 1, year: 2001, title: "Myocardial infarction" },
  { pmid: 2, year: 2020, title: "Renal failure" },
  { pmid: 3, year: 2020, title: "Myocardial damage" },
];
const withFullText = (pmid, text) =>
  paper(`pmid:${pmid}`, "A long paper", "Summary.", { citation: { pmid }, passages: [{ location: "page 1", text }] });

onBothDatabases(({ test, libraryOf }) => {
  test("lists in the order of import, and removes by any identifier", async () => {
    const { library, importRows } = await libraryOf([...ROWS, { doi: "10.1/A", title: "Renal colic" }]);
    await importRows([{ ...ROWS[0], abstract: "Revised." }]);
    expect(pmids(await library.list({ limit: 2 }))).toEqual([1, 2]);
    expect(await library.remove(["pmid:2", "https://doi.org/10.1/a", "9"])).toEqual({ removed: 2, notFound: ["9"] });
    expect(await library.search("renal")).toEqual([]);
    const left = [];
    for await (const record of library.records()) left.push(record);
    expect(pmids(left)).toEqual([1, 3]);
  });

  test.for([
    ["NUL", "\0"],
    ["a lone surrogate", "\ud800"],
    ["quotes and backslashes", `'"\\{}`],
    ["a very long word", noise(9000)],
  ])("%s in text and identifiers is kept, found and removed", async ([, odd]) => {
    const records = ["One", "Two"].map((title) =>
      paper(`doi:10.1/a${odd}b`, `${title} aspirin ${odd}`, `${title} ${odd} fell.`, {
        citation: { doi: `10.1/a${odd}b` },
      }),
    );
    const { library, importRows } = await libraryOf();
    for (const record of records) expect(await importRows([record])).toMatchObject({ added: 1 });
    expect(await importRows(records)).toMatchObject({ added: 0 });
    const found = await new LibraryTool(library).search(`aspirin ${odd}`);
    expect(found.map(({ content }) => content)).toEqual(records.map(({ content }) => content));
    expect(await library.passagesOf(found[0])).toEqual([]);
    expect(await library.remove([...found.map(({ id }) => id), odd])).toEqual({ removed: 2, notFound: [odd] });
  });

  test("long words that differ only at the end are told apart", async () => {
    const start = noise(3000);
    const { library } = await libraryOf(["k", "m"].map((end, place) => ({ pmid: place + 1, title: start + end })));
    expect(pmids(await library.search(`${start}m`))).toEqual([2]);
  });

  test("a phrase is found at the end of a book, and never across two fields", async () => {
    const book = `${noise(1_500_000).replace(/.{20}/g, "$& ")} ${"liver ".repeat(300)}acute liver failure`;
    const { library } = await libraryOf([
      withFullText("1", book),
      { pmid: 2, title: "The acute", abstract: "Liver failure." },
    ]);
    const tool = new LibraryTool(library);
    const found = await tool.search('"acute liver failure"');
    expect(pmids(found)).toEqual([1]);
    expect((await tool.fetchFullText(found[0]))[0].text).toHaveLength(book.length);
    expect(await library.search("aspirin")).toEqual([]);
  });

  test("the longest query is answered", async () => {
    const { library } = await libraryOf(ROWS);
    const words = `${noise(7400).replace(/.{3}/g, "$& ")} renal`;
    expect(pmids(await library.search(words))).toEqual([2]);
    expect(await new LibraryTool(library).search(words)).toEqual([]);
  });

  test("two importers of different copies at once merge them", async () => {
    const { library, write, openAgain } = await libraryOf();
    const rows = Array.from({ length: 600 }, (_, n) => ({ doi: `10.1/${n}`, title: `Aspirin study ${n}` }));
    const others = rows.map((row, n) => ({ ...row, pmid: n + 1 })).reverse();
    const second = await openAgain();
    await Promise.all([library.import([write("a", jsonLines(rows))]), second.import([write("b", jsonLines(others))])]);
    expect(await library.count()).toBe(600);
    expect(await library.findByPmid(others.map(({ pmid }) => String(pmid)))).toHaveLength(600);
  });

  test("meaning finds a record by its abstract or its full text, within the years", async () => {
    const rows = [...ROWS, withFullText("4", "Headache followed.")];
    const { library, importRows } = await libraryOf(rows, { embeddings: topicModel() });
    expect(pmids(await library.search("heart"))).toEqual([1, 3]);
    expect(pmids(await library.search("heart", { since: 2010 }))).toEqual([3]);
    expect(pmids(await library.search("migraine"))).toEqual([4]);
    await library.remove(["4"]);
    await importRows([{ pmid: 5, title: "Renal colic" }]);
    expect(await library.search("migraine")).toEqual([]);
  });

  test("the few records of the years are found behind a thousand nearer ones", async () => {
    const nearer = Array.from({ length: 1100 }, (_, n) => ({ pmid: n + 10, year: 1990, title: `Myocardial ${n}` }));
    const rows = [...nearer, { pmid: 1, year: 2020, title: "Myocardial and renal" }];
    const { library } = await libraryOf(rows, { embeddings: topicModel() });
    expect(pmids(await library.search("heart", { since: 2010 }))).toEqual([1]);
    expect(await library.search("heart")).toHaveLength(10);
  });

  test("a model of another size is noticed, and the next import embeds all again", async () => {
    const { openAgain } = await libraryOf(ROWS, { embeddings: topicModel() });
    for (const size of [8, 2100]) {
      const library = await openAgain(topicModel(size));
      const warnings = [];
      const onWarning = (message) => warnings.push(message);
      expect(pmids(await library.search("kidney infarction", { onWarning }))).toEqual([1]);
      await library.import([], { onWarning });
      expect(pmids(await library.search("kidney", { onWarning }))).toEqual([2]);
      expect(warnings).toEqual([expect.stringMatching(/only keywords/), expect.stringMatching(/model has changed/)]);
    }
  });
});

postgresTest("both databases rank alike, also after removals", async () => {
  const vocabulary = "aspirin heparin stroke bleeding risk of in older adults trial dose low vitamin D".split(" ");
  const text = (seed, length) =>
    [...noise(length, seed)].map((letter) => vocabulary[letter.charCodeAt(0) % vocabulary.length]).join(" ");
  const rows = Array.from({ length: 150 }, (_, n) => ({
    pmid: n + 1,
    title: text(`title ${n}`, 2),
    abstract: text(`body ${n}`, 1 + (n % 9)),
    mesh: [text(`mesh ${n}`, 1)],
  }));
  const libraries = [(await sqliteLibraryOf(rows)).library, (await postgresLibraryOf(rows)).library];
  for (const query of ["aspirin", "low dose heparin in stroke", "vitamin D and bleeding risk"]) {
    const [expected, actual] = await Promise.all(libraries.map((library) => library.search(query, { maxResults: 20 })));
    expect(expected).toHaveLength(20);
    expect(pmids(actual)).toEqual(pmids(expected));
    await Promise.all(libraries.map((library) => library.remove(expected.slice(0, 5).map(({ id }) => id))));
  }
});
