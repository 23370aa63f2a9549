import { expect, test } from "vitest";
import { toPage } from "../../src/report/page.js";
import { paper } from "../support/evidence.js";
import { CONCLUSION, mouseStudy, RESULT, trial } from "../support/migraine-trials.js";
import { research, smallTrial } from "./setup.js";

const RECORDS = [
  trial("large"),
  smallTrial("small"),
  mouseStudy,
  smallTrial("withdrawn", { retracted: true }),
  paper("roses", "Ways to prune roses", "Roses were pruned in spring."),
];

test("each count in the flow, less what is dropped, gives the next", async () => {
  const { flow } = toPage((await research(RECORDS)).run);
  expect(flow.find(({ label }) => label === "Records read").count).toBe(RECORDS.length);
  const left = flow.map(({ count, dropped }) => dropped.reduce((rest, each) => rest - each.count, count));
  expect(left.slice(0, -1)).toEqual(flow.slice(1).map(({ count }) => count));
  expect(left.at(-1)).toBeLessThan(RECORDS.length);
});

test("a mark covers its quote, and a quote that the stored text lacks is kept apart", async () => {
  const { run } = await research([trial("large")]);
  const [{ texts, unplaced }] = toPage(run).sources;
  const marked = texts.flatMap(({ text, marks }) => marks.map(({ start, end }) => text.slice(start, end)));
  expect([RESULT, CONCLUSION]).toEqual(expect.arrayContaining(marked));
  expect(marked).not.toEqual([]);
  expect(unplaced).toEqual([]);

  const [changed] = toPage({ ...run, evidence: [{ ...run.evidence[0], content: "Other words." }] }).sources;
  expect(changed.texts[0].marks).toEqual([]);
  expect(changed.unplaced.map(({ text }) => text).sort()).toEqual(marked.sort());
});
