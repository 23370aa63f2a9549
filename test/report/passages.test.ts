import { expect, test } from "vitest";
import { appraise } from "../../src/appraisal/appraise.js";
import { readSentences } from "../../src/appraisal/sections.js";
import { abstractOf } from "../../src/domain/evidence.js";
import { withPassagesRead } from "../../src/formats/passages.js";
import { checkFinding } from "../../src/report/check-finding.js";
import { paper } from "../support/evidence.js";
import { research } from "./setup.js";

const ABSTRACT =
  "METHODS: We randomly assigned 400 patients with acute migraine to sumatriptan or placebo.\nRESULTS: Follow-up was complete.";
const FINDING = "Sumatriptan significantly improved acute migraine compared with placebo (P<0.001).";
const CLAIMED = "Sumatriptan worsened acute migraine.";

const trial = (...passages) =>
  paper("t", "Sumatriptan for acute migraine", ABSTRACT, {
    passages: passages.map(([part, text], at) => ({ location: `page ${at + 1}`, part, text })),
  });
const read = (...passages) => withPassagesRead(trial(...passages), "sumatriptan migraine");

test("a search reads the best few passages, results first and never the references", () => {
  const filler = [1, 2, 3].map((number) => ["introduction", `Sumatriptan and migraine, part ${number}.`]);
  const hit = read(...filler, ["results", "Nothing to the point."], ["results", FINDING], ["references", CLAIMED]);
  expect(hit.passages.map(({ location }) => location)).toEqual(["page 1", "page 2", "page 5"]);
  expect(hit.content).toBe([ABSTRACT, ...hit.passages.map(({ text }) => text)].join("\n\n"));
  expect(abstractOf(hit)).toBe(ABSTRACT);
  expect(withPassagesRead(hit, "sumatriptan migraine")).toEqual(hit);
});

test.each([
  ["introduction", CLAIMED, "background"],
  ["discussion", CLAIMED, "background"],
  ["discussion", "Unlike our trial, sumatriptan worsened acute migraine in the elderly [4].", "background"],
  ["discussion", "We found that sumatriptan relieved acute migraine.", "result"],
  ["results", "Ames et al. found that sumatriptan worsened acute migraine.", "background"],
  ["results", "By March 2019, migraine had ended in 12 (40) with sumatriptan, median 3 [2-5].", "result"],
  ["conclusions", "Earlier trials were small. Sumatriptan worsened acute migraine there.", "background"],
  ["conclusions", "Sumatriptan relieves acute migraine.", "conclusion"],
  ["table", "Migraine | sumatriptan | 4 | 9", "other"],
  [undefined, CLAIMED, "background"],
])("in the %s, “%s” ends in %s", (part, text, role) => {
  const hit = read([part, text]);
  const last = readSentences(hit).at(-1);
  expect(last.role).toBe(role);
  expect(hit.content.slice(last.start)).toBe(last.text);
});

test("passages do not change the design or the size", async () => {
  const hit = read([
    "results",
    "In this meta-analysis of sumatriptan in rats, a total of 9000 patients were enrolled.",
  ]);
  expect(await appraise(hit)).toEqual(await appraise(trial()));
});

test("a quote cannot join two passages", () => {
  const hit = read(["results", FINDING], ["results", CLAIMED]);
  const quote = `${FINDING} ${CLAIMED}`;
  const checked = checkFinding({ text: quote, support: [{ evidenceId: "t", quote }] }, [hit]);
  expect(checked.reason).toContain("two separate passages");
});

test("a report names the page of a quote, and ignores what the introduction says of other trials", async () => {
  const { report, markdown } = await research([read(["introduction", CLAIMED], ["results", FINDING])]);
  expect(report.answer).toBe("yes");
  expect(report.claims.flatMap(({ support }) => support)).toEqual([
    { evidenceId: "t", quote: FINDING, location: "page 2" },
  ]);
  expect(markdown).toContain("(page 2)");
});
