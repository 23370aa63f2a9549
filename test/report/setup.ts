import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createDeepCritical, renderMarkdown } from "../../src/index.js";
import { paper } from "../support/evidence.js";
import { QUESTION } from "../support/migraine-trials.js";
import { assessmentReply, startModelServer } from "../support/model-server.js";

/** Researches `evidence` through the library API. `script` brings in a model; `judge` is a user's own. */
export async function research(evidence, { question = QUESTION, script, judge, tools, ...options } = {}) {
  const plan = { intervention: ["sumatriptan"], condition: ["acute migraine"], outcome: [], comparator: [] };
  const server =
    script && (await startModelServer({ plan, assessment: assessmentReply(), repair: { claims: [] }, ...script }));
  const settings = server?.env ?? { LLM_PROVIDER: "none", LLM_MODEL: "" };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const home = mkdtempSync(join(tmpdir(), "deepcritical-report-"));
  const app = createDeepCritical({ home, judge, tools: tools ?? [{ name: "mine", search: async () => evidence }] });
  onTestFinished(async () => {
    await app.close();
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  const run = await app.research(question, options);
  return { run, report: run.report, markdown: renderMarkdown(run), calls: server?.calls };
}

/** The text under the heading that starts with `title`, up to the next heading. */
export const under = (markdown, title) => markdown.split(/^#+ /m).find((part) => part.startsWith(title)) ?? "";

export const SMALL_RESULT = "Sumatriptan did not significantly improve acute migraine compared with placebo.";

/** A made-up trial that is too small to settle anything. */
export const smallTrial = (id, extra = {}) =>
  paper(
    id,
    `Sumatriptan for acute migraine at site ${id}: a randomized trial`,
    `METHODS: We randomly assigned 14 patients with acute migraine to sumatriptan or placebo.\nRESULTS: ${SMALL_RESULT}`,
    extra,
  );

export const registration = (nctId, fields, title = "Sumatriptan for acute migraine") =>
  paper(nctId, title, "This trial tests sumatriptan in acute migraine.", {
    citation: { nctId },
    registration: { conditions: ["Acute migraine"], interventions: ["Sumatriptan"], hasResults: false, ...fields },
  });
