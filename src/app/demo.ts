import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DeepCriticalError } from "../domain/errors.js";
import { parseResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import { DeepCritical, type PreparedRun } from "./deep-critical.js";
import { parseSettings } from "./settings.js";

const SAMPLE = fileURLToPath(new URL("../../sample/library.jsonl", import.meta.url));
const QUESTION = "Does hydroxychloroquine reduce mortality in COVID-19?";

export const DEMO_NOTICE =
  "This demo read a small sample library: summaries of real trials, written for this package. " +
  "Its quotes are from those summaries, not from the papers.";

export function prepareDemo(exclude: readonly string[] = []): PreparedRun {
  const request = parseResearchRequest({ question: QUESTION, sources: ["library"], offline: true, exclude });
  return { request, conduct: (options) => runDemo(options, exclude) };
}

/** Researches the sample library, offline, with none of the user's settings, in a home that is then removed. */
export async function runDemo(
  options: Parameters<PreparedRun["conduct"]>[0],
  exclude?: readonly string[],
): Promise<Run> {
  const home = await mkdtemp(join(tmpdir(), "deepcritical-demo-"));
  const app = new DeepCritical(parseSettings({ DEEPCRITICAL_HOME: home, EMBEDDING_PROVIDER: "none" }));
  try {
    const { files } = await app.library.import([SAMPLE], { signal: options.signal });
    const fault = files[0]?.error;
    if (fault) throw new DeepCriticalError(`The sample library cannot be read. ${fault} Install the package again.`);
    return await (await app.queueing.prepare(QUESTION, { offline: true, exclude })).conduct(options);
  } finally {
    await app.close();
    await rm(home, { recursive: true, force: true });
  }
}
