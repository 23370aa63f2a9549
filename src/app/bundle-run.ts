import { createRequire } from "node:module";
import { homedir } from "node:os";
import { InputError } from "../domain/errors.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { writeBundle } from "../runs/bundle.js";
import { withoutPrivate } from "../runs/bundle-privacy.js";
import type { JournalEntry } from "../runs/journal-entry.js";
import type { RunStore } from "../runs/run-store.js";
import { fileStemOf, type RunExport } from "./export-run.js";
import { type Settings, secretsIn } from "./settings.js";

export type RunBundle = RunExport & { body: string; digest: string };

const { version: release } = createRequire(import.meta.url)("../../package.json");

/** Throws an `InputError` that says what to do, unless the run ended with a report. */
export async function readCompleteRun(
  store: RunStore,
  id: string,
  wanted: "bundled" | "replayed",
): Promise<{ run: Run; journal: JournalEntry[] }> {
  const run = await store.get(id);
  if (run.status === "complete" && run.report) return { run, journal: await store.readJournal(run.id) };
  const fix = isUnfinished(run)
    ? "Wait until it ends."
    : run.stopReason === "sources-unavailable"
      ? "It reached no source: ask the question again."
      : `Finish it first: deepcritical runs resume ${run.id}`;
  throw new InputError(
    `Only a complete run can be ${wanted}, and run ${run.id} has the status "${run.status}". ${fix}`,
  );
}

export async function bundleRun(store: RunStore, id: string, settings: Settings): Promise<RunBundle> {
  const { run, journal } = withoutPrivate(await readCompleteRun(store, id, "bundled"), {
    secrets: secretsIn(settings),
    folders: [settings.DEEPCRITICAL_HOME, settings.DEEPCRITICAL_MODEL_DIR, homedir()],
  });
  const { text, digest } = writeBundle({ release, run, journal });
  return { body: text, digest, mediaType: "application/json", fileName: `${fileStemOf(run)}.bundle.json` };
}
