import { InputError } from "../domain/errors.js";
import type { DrugTargetSource } from "../domain/repurposing.js";
import type { Run } from "../domain/run.js";
import type { RunSetup } from "../domain/setup.js";
import { conductResearch } from "../research/conduct-research.js";
import type { Mode } from "../research/mode.js";
import { toolFrom, WORDING_METHODS, wordingKey, wordingsIn } from "../research/recorded-wordings.js";
import { updatingMode } from "../research/update/updating-mode.js";
import type { JournalEntry } from "../runs/journal-entry.js";
import { loadMode } from "./select-mode.js";

/** Stands for everything outside the program. It is reached only for an effect that the journal lacks. */
const unrecorded = (): Promise<never> => Promise.reject(new Error("The recorded run holds no reply to this request."));

const NO_TARGETS: DrugTargetSource = {
  find: unrecorded,
  targetsOf: unrecorded,
  drugsTriedIn: unrecorded,
  drugsActingOn: unrecorded,
  profileOf: unrecorded,
  geneticPointers: unrecorded,
};

/**
 * Computes a run again from its journal alone, with no network, model, library or setting. `unanswered` has the kind of
 * each effect that this release asked for and the journal lacks; the run treats those as failed.
 */
export async function rebuildRun(
  stored: Run,
  journal: readonly JournalEntry[],
): Promise<{ run: Run; unanswered: string[] }> {
  const { setup } = stored;
  if (!setup)
    throw new InputError(`Run ${stored.id} did not record its setup, so it cannot be replayed. Ask it again.`);
  const unanswered: string[] = [];
  const wordings = wordingsIn(journal);
  function word(tool: string, method: string, asked: unknown): unknown {
    const key = wordingKey(tool, method, asked);
    if (!(key in wordings)) unanswered.push("query");
    return wordings[key] ?? "";
  }

  // Where the run's time ran out is in the journal. The replay's own clock must not add to that.
  const request = { ...stored.request, maxMinutes: 1440 };
  const run = await conductResearch(request, {
    queued: stored,
    earlier: journal,
    store: { save: async () => {}, appendToJournal: async (_, { kind }) => void unanswered.push(kind) },
    mode: await modeOf(stored, setup),
    tools: setup.tools.map(({ name, methods }) =>
      toolFrom(name, methods, (method) =>
        WORDING_METHODS.includes(method) ? (asked) => word(name, method, asked) : unrecorded,
      ),
    ),
    models: setup.models.map(({ callsTools, ...model }) => ({
      ...model,
      generate: unrecorded,
      callTools: callsTools ? unrecorded : undefined,
    })),
    judge: setup.judge === "own" || setup.judge === "mock" ? { assess: unrecorded } : undefined,
    notices: setup.noticeBatch ? { batchSize: setup.noticeBatch, noticesFor: unrecorded } : undefined,
    sandbox: setup.sandbox ? { name: setup.sandbox, run: unrecorded } : undefined,
  });
  return { run, unanswered };
}

async function modeOf({ request, previousId }: Run, setup: RunSetup): Promise<Mode> {
  const agents =
    setup.agents.length > 0 ? (await import("../agents/describe-agents.js")).agentsFrom(setup.agents, unrecorded) : [];
  const mode = await loadMode(request.mode, { agents, targets: request.offline ? undefined : NO_TARGETS });
  return previousId ? updatingMode(mode, unrecorded) : mode;
}
