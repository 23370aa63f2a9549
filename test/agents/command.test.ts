import { expect, test } from "vitest";
import { createWorkspace, QUESTION } from "../support/cli.js";
import { callTools } from "../support/model-server.js";
import { picks, startTeamServer } from "./setup.js";

const ASK = ["research", QUESTION, "--mode", "magentic"];

test("without a model, the command names the setting and starts nothing", async () => {
  const { run } = await createWorkspace();
  expect(await run(ASK)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("OPENAI_API_KEY") });
  expect((await run(["runs", "list", "--json"])).json()).toEqual([]);
});

test("the report shows the hypothesis and why the team stopped, and is stored whole", async () => {
  const { run } = await createWorkspace();
  const link = { relation: "affects", evidenceId: null, quote: null };
  const chain = { drug: "sumatriptan", target: "serotonin receptors", pathway: "vessel tone", effect: "headache" };
  const links = { drugToTarget: link, targetToPathway: link, pathwayToEffect: link };
  const { env } = await startTeamServer({
    manager: picks("searcher", "hypothesiser", "analyst", "judge", "reporter"),
    search: [
      callTools(["search", { query: "sumatriptan rectal", source: "clinicaltrials" }], ["search", { query: "rectal" }]),
      "Done.",
    ],
    read_record: [
      callTools(["propose_hypothesis", { ...chain, ...links, refutingSearches: ["sumatriptan placebo"] }]),
      "Done.",
    ],
  });
  const { status, stdout } = await run(ASK, env);
  expect(status).toBe(0);
  expect(stdout).toMatch(/## Hypotheses.*Conjecture.*enough evidence.*\d+ model calls/s);
  expect(stdout).not.toContain("97%");
  const [{ id }] = (await run(["runs", "list", "--json"])).json();
  const stored = (await run(["runs", "show", id, "--json"])).json();
  expect(stored.report.hypotheses).toMatchObject([chain]);
  expect(stored.trialCheck).toBeDefined();
});
