import type { Landscape } from "../../domain/repurposing.js";
import type { Run } from "../../domain/run.js";
import { sourceName } from "../../domain/source-names.js";
import { DATABASE } from "../../repurposing/candidates.js";
import type { Journal } from "../../runs/journal.js";
import { listOf } from "../../text/phrases.js";
import { isDispensable } from "../repurpose/earlier-leads.js";
import { RECHECK } from "./recheck-papers.js";

const REGISTRY = "clinicaltrials";

const FAILURES: Record<string, string> = {
  notices: "Crossref could not be reached, so a new retraction may be missed.",
  "posted-results": "The results posted in the registry could not be read again.",
  "full-text": "Some full texts could not be read again.",
  [RECHECK]: "Some of the earlier records could not be fetched again, and stand as they were.",
};

/** The same journal, which also adds the kind of each effect that fails to `failed`. */
export function notingFailures(journal: Journal, failed: Set<string>, earlier: Landscape | undefined): Journal {
  return {
    ...journal,
    async record(effect) {
      const outcome = await journal.record(effect);
      const isHarmless = effect.kind === "drug-targets" && isDispensable(effect.request, earlier);
      if (outcome.error && !isHarmless) failed.add(effect.kind);
      return outcome;
    },
    branch: (name) => notingFailures(journal.branch(name), failed, earlier),
  };
}

/** What an update could not check, in sentences. `tools` names the sources that it had. */
export function describeUnchecked(run: Run, tools: readonly string[], failed: ReadonlySet<string>): string[] {
  const searches = [...run.searches, ...(run.trialCheck?.searches ?? [])];
  const unanswered = searches.filter(
    ({ source, query, error }) =>
      error && !searches.some((again) => again.source === source && again.query === query && !again.error),
  );
  const absent = run.request.sources.filter((name) => !tools.includes(name));
  const down = new Set([...unanswered.map(({ source }) => source), ...absent]);
  if (failed.has("drug-targets")) down.add(DATABASE);
  const literature = [...down].filter((name) => name !== REGISTRY && name !== DATABASE).sort();
  const inPart = literature.every((name) => searches.some(({ source, error }) => source === name && !error));
  const asOf = run.trialCheck?.listing === "failed" ? undefined : run.trialCheck?.at.slice(0, 10);
  return [
    literature.length > 0 &&
      `${listOf(literature.map(sourceName))} could not be searched${inPart ? " in full" : ""}, so new studies may be missing. The earlier ones still count.`,
    down.has(REGISTRY) &&
      `The trial registry could not be searched, so new trials and results may be missing.${asOf ? ` Trials stand as on ${asOf}.` : ""}`,
    down.has(DATABASE) && "Open Targets did not answer, so new targets and drugs may be missing.",
    ...Object.entries(FAILURES).map(([kind, sentence]) => failed.has(kind) && sentence),
    run.stopReason === "budget" && "The search ran out of its budget, so new studies may be missing.",
  ].filter((sentence) => typeof sentence === "string");
}
