import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createWorkspace } from "../support/cli.js";

const SAMPLE = fileURLToPath(new URL("../../sample/library.jsonl", import.meta.url));

test("a run's inputs are read back by meta to the same estimate, and a run with no pool says so", async () => {
  const { run } = await createWorkspace();
  const research = async (question) => JSON.parse((await run(["research", question, "--offline", "--json"])).stdout);
  await run(["library", "import", SAMPLE]);
  const { id, report } = await research("Does remdesivir reduce mortality in COVID-19?");
  const unpooled = await research("Does remdesivir reduce stroke in COVID-19?");

  await run(["runs", "export", id, "--format", "inputs", "--out", "trials.csv"]);
  const again = await run(["meta", "trials.csv", "--json"]);
  const markdown = await run(["runs", "export", id]);
  const refused = await run(["runs", "export", unpooled.id, "--format", "inputs"]);

  const { estimate, ciLow, ciHigh } = report.analyses[0];
  expect(JSON.parse(again.stdout)).toMatchObject({ k: 4, estimate, ciLow, ciHigh });
  expect(markdown.stdout).toMatch(/## Pooled result.*369\/3635 +380\/3507/s);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("pooled no trials") });
});
