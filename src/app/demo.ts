import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DeepCriticalError } from "../domain/errors.js";
import { parseResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import { openLibrary } from "../library/library.js";
import { LibraryTool } from "../library/library-tool.js";
import { methodsOf } from "../research/recorded-wordings.js";
import { newRun } from "../runs/new-run.js";
import { openRunStore } from "../runs/sql-run-store.js";
import { LazyResource } from "./lazy-resource.js";
import { type PreparedRun, prepareNew } from "./prepare-run.js";
import { parseSettings } from "./settings.js";

const SAMPLE = fileURLToPath(new URL("../../sample/library.jsonl", import.meta.url));
const QUESTION = "Does hydroxychloroquine reduce mortality in COVID-19?";

export const DEMO_NOTICE =
  "This demo read a small sample library: summaries of real trials, written for this package. " +
  "Its quotes are from those summaries, not from the papers.";

type Options = Parameters<PreparedRun["conduct"]>[0];

/** A demo to be kept among the user's runs: it is saved through the claim that `conduct` is given. */
export function prepareDemo(exclude: readonly string[] = []): PreparedRun {
  const request = parseResearchRequest({ question: QUESTION, sources: ["library"], offline: true, exclude });
  const tools = [{ name: "library", own: false, methods: methodsOf(LibraryTool.prototype) }];
  const setup = { judge: "builtin" as const, models: [], tools, agents: [], warnings: [DEMO_NOTICE] };
  return resumeDemo(newRun(request, { setup, demo: true }));
}

export const resumeDemo = (run: Run): PreparedRun => ({
  run,
  conduct: (options) => runDemo(options, run.request.exclude),
});

/** Researches the sample library, offline, with none of the user's settings, in a home that is then removed. */
export async function runDemo(options: Options = {}, exclude?: readonly string[]): Promise<Run> {
  const home = await mkdtemp(join(tmpdir(), "deepcritical-demo-"));
  const library = new LazyResource(() => openLibrary(home, undefined));
  const store = new LazyResource(() => openRunStore(home));
  try {
    const { files } = await (await library.get()).import([SAMPLE], { signal: options.signal });
    const fault = files[0]?.error;
    if (fault) throw new DeepCriticalError(`The sample library cannot be read. ${fault} Install the package again.`);
    const settings = parseSettings({ DEEPCRITICAL_HOME: home, EMBEDDING_PROVIDER: "none" });
    const means = { settings, own: {}, library: () => library.get(), store: () => store.get() };
    return await (await prepareNew(QUESTION, { offline: true, exclude }, means)).conduct(options);
  } finally {
    await Promise.all([library.close(), store.close()]);
    await rm(home, { recursive: true, force: true });
  }
}
