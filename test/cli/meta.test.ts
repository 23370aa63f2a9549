import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorkspace } from "../support/cli.js";

const CSV = "study,events_t,n_t,events_c,n_c,dose\nAlder,50,500,100,500,low\nBirch,30,300,60,300,high\n";

async function workspace() {
  const space = await createWorkspace();
  space.write("studies.csv", CSV);
  space.write("bad.csv", CSV.replace("30,300", "301,300"));
  return space;
}

test("prints a table and a sentence, and writes both plots", async () => {
  const { run, folder } = await workspace();
  const { status, stdout } = await run(["meta", "studies.csv", "--plot", "forest.svg", "--funnel", "funnel.svg"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Overall +80\/800 +160\/800 .*◆.* 0\.50 \[0\.39, 0\.64\]/);
  expect(stdout).toContain("the risk was 50% lower");
  expect(readFileSync(join(folder, "forest.svg"), "utf8")).toContain("Forest plot");
  expect(readFileSync(join(folder, "funnel.svg"), "utf8")).toContain("Funnel plot");
});

test("--json prints the analysis that the options ask for", async () => {
  const { run } = await workspace();
  const { json } = await run(
    "meta studies.csv --measure or --model mh --by dose --baseline-risk 20% --json".split(" "),
  );
  expect(json()).toMatchObject({
    measure: "OR",
    model: "mh",
    k: 2,
    estimate: expect.closeTo(4 / 9, 9),
    absolute: { per1000: expect.closeTo(-100, 6) },
    subgroups: [{ group: "low" }, { group: "high" }],
  });
});

test.each([
  ["bad.csv", 'Row 3 ("Birch")'],
  ["absent.csv", "no such file"],
  ["studies.csv --by age", 'no column "age"'],
  ["studies.csv --baseline-risk 12", "between 0 and 1"],
  ["studies.csv --model common --knapp-hartung", "random-effects"],
  ["studies.csv --plot studies.csv", "ends in .svg"],
  ["studies.csv --plot absent/plot.svg", "folder does not exist"],
])("meta %s exits with 2", async (args, message) => {
  const { run } = await workspace();
  expect(await run(["meta", ...args.split(" ")])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
