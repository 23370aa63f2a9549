import { expect, test } from "vitest";
import { layOutWrittenAnalysis } from "../../src/report/layout/written-analysis.js";

test("the label comes before the code and its output", () => {
  const analysis = { task: "Trend", model: "m", sandbox: "quickjs", code: "print(slope)", output: "-0.07" };
  expect(JSON.stringify(layOutWrittenAnalysis(analysis))).toMatch(
    /Model-written and unchecked.*print\(slope\).*-0\.07/,
  );
  expect(layOutWrittenAnalysis(undefined)).toEqual([]);
});
