import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/domain/errors.js";
import { LibraryTool } from "../../src/library/library-tool.js";
import { createTermWriter } from "../../src/library/terms.js";
import { onBothDatabases } from "./setup.js";

const ROWS = [
  { pmid: 1, year: 2001, title: "Vitamin D and falls", abstract: "We randomised women with type 1 diabetes." },
  { pmid: 2, year: 2020, title: "Vitamin A and falls", abstract: "Group D had type 2 diabetes for 1 year." },
  { pmid: 3, year: 2015, title: "Cholecalciferol for falling", publication_types: ["Meta-Analysis"] },
  { pmid: 4, title: "IL-6 in diarrhoea", abstract: "Migraine was rare.", mesh: ["Diabetes Mellitus, Type 1/therapy"] },
  { pmid: 5, year: 2010, title: "Migraine attacks", abstract: "Acute pain raised IL-2 in 6 people." },
];
const NONE = { intervention: [], condition: [], outcome: [], comparator: [] };
const pmids = (evidence) => evidence.map(({ citation }) => Number(citation.pmid));

onBothDatabases(({ test, libraryOf }) => {
  test.each([
    ["migraines", [5, 4]],
    ["diarrhea unheardof", [4]],
    ["IL6", [4, 5]],
    ['"IL-6" (NOT', [4, 5]],
    ["vitamin A", [2, 1]],
    ["vitamin D", [1, 2]],
    ["*:^", []],
  ])("free text %j ranks %j", async (query, expected) => {
    const { library } = await libraryOf(ROWS);
    expect(pmids(await library.search(query))).toEqual(expected);
  });

  test("no text is a syntax error", async () => {
    const { library } = await libraryOf(ROWS);
    const piece = fc.oneof(
      fc.constantFrom(...'AND OR NOT NEAR ( ) " * - : design:rct falls'.split(" "), " "),
      fc.string({ unit: "binary" }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
        expect(await library.search(pieces.join(""))).toBeInstanceOf(Array);
        expect(await new LibraryTool(library).search(pieces.join(" "))).toBeInstanceOf(Array);
      }),
    );
    expect(pmids(await new LibraryTool(library).search(`${"(x OR ".repeat(500)}diarrhoea`))).toEqual([4]);
  });

  test("limits are refused with the fix", async () => {
    const { library } = await libraryOf(ROWS);
    await expect(library.search("a ".repeat(6000))).rejects.toThrow(/Shorten/);
    await expect(library.search("falls", { maxResults: -1 })).rejects.toThrow(InputError);
  });

  test.each([
    [
      { intervention: ["vitamin D", "cholecalciferol"], outcome: ["falls"] },
      '("vitamin D" OR cholecalciferol) AND falls',
      [1, 3],
    ],
    [{ intervention: ["vitamin A"] }, '"vitamin A"', [2]],
    [{ condition: ["type 1 diabetes"] }, '"type 1 diabetes"', [1, 4]],
    [{ condition: ["acute migraine"] }, "(acute AND migraine)", [5]],
    [{ intervention: ["IL-6"] }, "IL-6", [4]],
    [{ condition: ["cutaneous T cell lymphoma", "ALL"] }, '((cutaneous AND "T cell" AND lymphoma) OR ALL)', []],
    [{ outcome: ["falls"], design: "rct" }, "falls AND design:rct", [1]],
    [{ outcome: ["falls"], design: "systematic-review" }, "falls AND design:systematic-review", [3]],
  ])("concepts %j become %s", async (concepts, query, expected) => {
    const tool = new LibraryTool((await libraryOf(ROWS)).library);
    expect(tool.toQuery({ ...NONE, ...concepts })).toBe(query);
    expect(pmids(await tool.search(query)).sort()).toEqual(expected);
  });

  test.each([
    [{ title: "Exercise and falls: a meta-analysis" }, true],
    [{ abstract: "We conducted a systematic review of exercise." }, true],
    [{ abstract: "We searched the Cochrane register and MEDLINE." }, true],
    [{ abstract: "A recent meta-analysis was inconclusive. We randomised 200 women." }, false],
    [{ abstract: "A Cochrane systematic review called for a trial." }, false],
  ])("%j is a systematic review: %s", async (row, isReview) => {
    const tool = new LibraryTool((await libraryOf([{ pmid: 1, title: "Exercise and falls", ...row }])).library);
    expect(pmids(await tool.search("falls AND design:systematic-review"))).toEqual(isReview ? [1] : []);
  });

  test("plain keywords are all required", async () => {
    const tool = new LibraryTool((await libraryOf(ROWS)).library);
    expect(pmids(await tool.search("falls among the vitamin D women"))).toEqual([1]);
    expect(await tool.search("falls migraine")).toEqual([]);
  });

  test("the tool filters by year, sorts, reports all hits and fetches by PMID", async () => {
    const tool = new LibraryTool((await libraryOf(ROWS)).library);
    const searches = [];
    expect(
      pmids(await tool.search("falls", 1, { since: 2015, sort: "newest", onSearch: (s) => searches.push(s) })),
    ).toEqual([2]);
    expect(searches).toEqual([{ query: "falls", total: 2 }]);
    expect(pmids(await tool.search("falls OR diarrhoea", 9, { sort: "newest" }))).toEqual([2, 3, 1, 4]);
    expect(pmids(await tool.fetchByPmid(["5", "99", "1"]))).toEqual([5, 1]);
  });
});

// Users' libraries hold these terms. If this fails, add a migration that rebuilds the index.
test("index terms stay as they were stored", () => {
  expect(createTermWriter()("Randomised: Ménière's diarrhoea, TNF-α, IL6, tumours didn't fall 2.5")).toBe(
    "random menier diarrhea tnf alpha il 6 tumor did not fall 2.5",
  );
});
