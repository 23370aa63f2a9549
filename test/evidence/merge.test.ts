import { expect, test } from "vitest";
import { mergeDuplicates } from "../../src/evidence/merge.js";
import { groupIntoStudies } from "../../src/evidence/studies.js";
import { paper } from "../support/evidence.js";

const TITLE = "Aspirin after minor stroke in older adults: a randomized controlled trial";
const record = (id, citation = {}, extra = {}) => paper(id, TITLE, "We randomised 200 adults.", { citation, ...extra });
const ids = (records) => records.map(({ id }) => id);
const registered = { status: "COMPLETED", hasResults: false, phases: [], conditions: [], interventions: [] };
const registration = (nctId) => ({ ...record(nctId, { nctId }), registration: registered });

test.each([
  [[{ pmid: "1" }, { pmid: "1" }], 1],
  [[{ doi: "10.1/AB" }, { doi: "10.1/ab" }], 1],
  [[{ pmcid: "PMC1" }, { pmcid: "PMC1", pmid: "1" }], 1],
  [[{ pmid: "1" }, { doi: "10.1/a" }, { pmid: "1", doi: "10.1/a" }], 1],
  [[{ pmid: "1" }, { pmid: "2" }], 2],
  [
    [
      { pmid: "1", doi: "10.1/a" },
      { pmid: "2", doi: "10.1/a" },
    ],
    2,
  ],
  [
    [
      { pmid: "1", nctId: "NCT00000001" },
      { pmid: "2", nctId: "NCT00000001" },
    ],
    2,
  ],
])("records alike in every word, with the identifiers %j, are %i", (citations, count) => {
  expect(mergeDuplicates(citations.map((citation, index) => record(`r${index}`, citation)))).toHaveLength(count);
});

test("a merged record keeps what each source knew, a retraction above all", () => {
  const bare = { ...record("a", { pmid: "1" }, { foundIn: ["pubmed"] }), content: "" };
  const full = record("b", { pmid: "1", doi: "10.1/a" }, { foundIn: ["europepmc"], retracted: true });
  expect(mergeDuplicates([bare, full])).toMatchObject([
    { id: "a", content: full.content, retracted: true, citation: { doi: "10.1/a" }, foundIn: ["pubmed", "europepmc"] },
  ]);
});

test("different works under one id are kept apart, and stay so when found again", () => {
  const works = [paper("1", "Aspirin", ""), paper("1", "Heparin", "")];
  const once = mergeDuplicates(works);
  expect(ids(once)).toEqual(["1", "1~2"]);
  expect(mergeDuplicates([...once, ...works])).toEqual(once.map((work) => expect.objectContaining(work)));
});

test("a paper, its preprint and its registration are three records of one study", () => {
  const records = [
    record("preprint", { doi: "10.1101/1" }, { preprint: true }),
    registration("NCT00000001"),
    record("paper", { pmid: "1", nctId: "NCT00000001" }),
  ];
  expect(groupIntoStudies(mergeDuplicates(records)).map(ids)).toEqual([["preprint", "NCT00000001", "paper"]]);
});

test.each([
  ["two similar trials", [record("a", { pmid: "1" }), record("b", { pmid: "2" })]],
  [
    "a review and a trial that it names",
    [paper("a", "Aspirin: a systematic review", "We included NCT00000001."), registration("NCT00000001")],
  ],
  [
    "a preprint and a paper of different trials",
    [record("a", { nctId: "NCT00000001" }, { preprint: true }), record("b", { nctId: "NCT00000002" })],
  ],
])("%s are two studies", (_name, records) => {
  expect(groupIntoStudies(records).map(ids)).toEqual(records.map(({ id }) => [id]));
});
