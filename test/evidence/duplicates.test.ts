import fc from "fast-check";
import { expect, test } from "vitest";
import { combineCopies, withOrigin } from "../../src/evidence/duplicates/combine.js";
import { groupDuplicates } from "../../src/evidence/duplicates/group.js";
import { mergeDuplicates } from "../../src/evidence/merge.js";
import { paper } from "../support/evidence.js";

const TITLE = "Aspirin for preventing haemorrhage after minor stroke in older adults";
const BASE = {
  title: TITLE,
  authors: ["Müller JA", "Okafor B"],
  date: "2015",
  journal: "New England Journal of Medicine",
  volume: "12",
  issue: "3",
  pages: "1844-1859",
};
const UNPLACED = { volume: undefined, issue: undefined, pages: undefined };
const ABSTRACT = { issue: "Suppl 1", pages: "S45", doi: "10.1/supplement" };

let serial = 0;
const record = (citation = {}, extra = {}) =>
  paper(`own:${++serial}`, TITLE, "", { citation: { ...BASE, ...citation }, ...extra });

function verdictOn(one, other) {
  const { groups, doubtful } = groupDuplicates([record(one), record(other)]);
  if (groups.length === 1) return "same";
  return doubtful.length > 0 ? "doubtful" : "different";
}

test.each([
  ["styles of name, journal and pages", {}, { authors: ["Muller, Jan A."], journal: "N Engl J Med", pages: "1844-59" }],
  [
    "spelling and a database's tags",
    {},
    { title: `[${TITLE.replace("haem", "hem").toUpperCase()}]. [Review] [16 refs]` },
  ],
  ["a slip in the title", UNPLACED, { title: TITLE.replace("preventing", "preventng") }],
  ["a subtitle", {}, { title: `${TITLE}: a cohort study` }],
  ["a note of a later erratum", {}, { title: `${TITLE}.[Erratum appears in N Engl J Med. 2016;13:9]` }],
  ["a retraction mark", {}, { title: `RETRACTED: ${TITLE}` }],
  ["a translation", {}, { title: "Acetylsalicylsäure nach leichtem Schlaganfall" }],
  ["early view", {}, { ...UNPLACED, date: "2014" }],
  ["pages that a spreadsheet made a date", { pages: "10-17" }, { pages: "Oct-17" }],
  [
    "a supplement's number as the volume",
    { issue: "Suppl 1", pages: "S45" },
    { volume: "1", issue: undefined, pages: "S45" },
  ],
  ["nothing but a DOI and a title", { doi: "10.1/A" }, { ...UNPLACED, doi: "10.1/a", authors: [], date: undefined }],
])("copies that differ by %s are merged", (_name, one, other) => {
  expect(verdictOn(one, other)).toBe("same");
});

test.each([
  ["two PMIDs", { pmid: "1" }, { pmid: "2" }],
  ["two DOIs", { doi: "10.1/a" }, { doi: "10.1/b" }],
  ["two trial numbers", { nctId: "NCT00000001" }, { nctId: "NCT00000002" }],
  ...[
    "Erratum: #",
    "Correction to: #",
    "# (vol 12, pg 1844, 2015)",
    "Re: #",
    "# - Authors' reply",
    "Comment on #",
    "Retraction: #",
  ].map((form) => [`a paper and "${form}"`, {}, { ...UNPLACED, title: form.replace("#", TITLE) }]),
  [
    "a letter and its reply under one DOI",
    { doi: "10.1/a", pages: "9" },
    { doi: "10.1/a", pages: "9", title: `${TITLE}: reply` },
  ],
  ["parts I and II", { title: `${TITLE}. Part I` }, { title: `${TITLE}. Part II` }],
  ["a meeting's abstract and the paper", {}, { issue: "Suppl 1", pages: "S45" }],
  ["an abstract at two meetings", { pages: "S4" }, { journal: "Stroke", volume: "40", pages: "S4" }],
  ["a preprint and the paper", { ...UNPLACED, journal: undefined }, { ...UNPLACED, journal: "medRxiv" }],
  ["updates of a review", { volume: undefined, pages: "CD001" }, { volume: undefined, pages: "CD001", date: "2016" }],
  ["yearly reports", { ...UNPLACED, title: `${TITLE}: 2015 update` }, { ...UNPLACED, title: `${TITLE}: 2016 update` }],
  ["a regular column", { title: "Editorial", pages: "1" }, { title: "Editorial", pages: "1", issue: "4" }],
  ["generic titles", { ...UNPLACED, title: "Stroke" }, { ...UNPLACED, title: "Stroke" }],
  ["sister trials", UNPLACED, { ...UNPLACED, title: TITLE.replace("older", "younger") }],
  [
    "opposites",
    { ...UNPLACED, title: `${TITLE} with hypertension` },
    { ...UNPLACED, title: `${TITLE} with hypotension` },
  ],
  ["a supplement's abstracts", ABSTRACT, { ...ABSTRACT, title: "Heparin dosing in dialysis" }],
  ["one author's abstracts on one page", ABSTRACT, { ...ABSTRACT, title: TITLE.replace("Aspirin", "Heparin") }],
  ["an abstract and its follow-up on one page", ABSTRACT, { ...ABSTRACT, title: `${TITLE}: results at 2 years` }],
  ["other authors", UNPLACED, { ...UNPLACED, authors: ["Tanaka K"] }],
])("%s are not merged", (_name, one, other) => {
  expect(verdictOn(one, other)).not.toBe("same");
});

test("a near miss is doubtful, and a conflict of identifiers is not", () => {
  expect(verdictOn({}, { pages: "2001-2009" })).toBe("doubtful");
  expect(verdictOn({ pmid: "1" }, { pmid: "2" })).toBe("different");
});

test.each([
  [[{ pmid: "1" }, {}, { pmid: "2" }]],
  [[{ pmid: "1", doi: "10.1/a" }, { doi: "10.1/a" }, { pmid: "2", doi: "10.1/a" }]],
  [[{}, UNPLACED, { pages: "2001-2009" }]],
])("a sparse record does not chain two works: %j", (citations) => {
  expect(mergeDuplicates(citations.map((citation) => record(citation)))).toHaveLength(2);
});

test("a merge keeps every value and where it came from", () => {
  const first = record({ recordId: "7" }, { otherFields: { Notes: "include" }, keywords: ["stroke"] });
  const second = record(
    { journal: "N Engl J Med", doi: "10.1/a" },
    { otherFields: { Notes: "exclude" }, keywords: ["aspirin"] },
  );
  expect(combineCopies(withOrigin(first, "a.ris"), withOrigin(second, "b.csv"))).toMatchObject({
    citation: { journal: BASE.journal, doi: "10.1/a" },
    keywords: ["stroke", "aspirin"],
    otherFields: { Notes: "include" },
    origins: [
      { from: "a.ris", recordId: "7", gave: expect.arrayContaining(["title", "journal"]) },
      {
        from: "b.csv",
        gave: ["doi", "keywords"],
        differs: { journal: "N Engl J Med", "otherFields.Notes": "exclude" },
      },
    ],
  });
});

const sometimes = (...values) => fc.constantFrom(undefined, undefined, ...values);
const records = fc
  .array(
    fc.record({
      title: fc.constantFrom(TITLE, TITLE, `${TITLE}: a cohort study`, `Erratum: ${TITLE}`, "Editorial"),
      authors: fc.constantFrom([], BASE.authors, ["Tanaka K"]),
      date: sometimes("2015", "2016"),
      volume: sometimes("12", "13"),
      pages: sometimes("1844-59", "S45"),
      pmid: sometimes("1", "2"),
      doi: sometimes("10.1/a", "10.1/b"),
    }),
    { maxLength: 12 },
  )
  .map((citations) => citations.map((citation) => record(citation)));
const SEEDED = { seed: 20_150, numRuns: 300 };
const groupsOf = (list) => groupDuplicates(list).groups.map((group) => group.map((position) => list[position]));
const named = (list) =>
  groupsOf(list)
    .map((group) =>
      group
        .map(({ id }) => id)
        .sort()
        .join(),
    )
    .sort();

test("the groups do not depend on the order of the records", () => {
  const orders = records.chain((list) =>
    fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
  );
  fc.assert(
    fc.property(orders, ([list, shuffled]) => void expect(named(shuffled)).toEqual(named(list))),
    SEEDED,
  );
});

test("no group holds two PMIDs, each record is in one, and merging again changes nothing", () => {
  fc.assert(
    fc.property(records, (list) => {
      for (const group of groupsOf(list)) {
        expect(new Set(group.flatMap(({ citation }) => citation.pmid ?? [])).size).toBeLessThan(2);
      }
      const positions = groupDuplicates(list).groups.flat();
      expect(positions.sort((a, b) => a - b)).toEqual([...list.keys()]);
      const merged = mergeDuplicates(list);
      expect(mergeDuplicates(merged)).toEqual(merged);
    }),
    SEEDED,
  );
});
