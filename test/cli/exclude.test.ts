import { expect, test } from "vitest";
import { idList } from "../../src/cli/arguments.js";
import { isExcluded, parseResearchRequest } from "../../src/domain/request.js";
import { paper } from "../support/evidence.js";

const DOI = "10.1002/(SICI)1097-0258(19980430)17:8<857::AID-SIM777>3.0.CO;2-E";
const named = paper("a", "A trial", "", { citation: { pmid: "123", doi: DOI, pmcid: "PMC77", nctId: "NCT01234567" } });
const other = paper("b", "Another", "", { citation: { pmid: "124", doi: "10.1002/x", nctId: "NCT07654321" } });
const requestWith = (typed) => parseResearchRequest({ question: "q", sources: ["pubmed"], exclude: idList(typed) });

test.each([
  "PMID: 123",
  "9;123",
  "NCT01234567",
  "9, nct01234567",
  "PMC77",
  DOI,
  `doi: ${DOI.toLowerCase()}`,
  `https://doi.org/${DOI}`,
])("--exclude %s leaves out that paper alone", (typed) => {
  expect([named, other].map((record) => isExcluded(record, requestWith(typed)))).toEqual([true, false]);
});

test("what is no id is refused with the kinds that are", () => {
  expect(() => requestWith("Smith")).toThrow(/PMIDs.*NCT numbers, DOIs/);
});
