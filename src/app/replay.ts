import { readFile, stat } from "node:fs/promises";
import { ZodError } from "zod";
import { InputError, messageOf } from "../domain/errors.js";
import type { Run } from "../domain/run.js";
import { DATABASE } from "../repurposing/candidates.js";
import { alteredBundle, MAX_BUNDLE_BYTES, MAX_BUNDLE_MB, readBundle } from "../runs/bundle.js";
import { type Difference, differenceBetween } from "../runs/bundle-difference.js";
import { checkQuotes, type QuoteCheck } from "../runs/bundle-quotes.js";
import type { JournalEntry } from "../runs/journal-entry.js";
import type { RunStore } from "../runs/run-store.js";
import { readCompleteRun } from "./bundle-run.js";
import { rebuildRun } from "./rebuild-run.js";

export type Replay = {
  /** "incomplete": this release asked for something that was not recorded. */
  verdict: "confirmed" | "different" | "incomplete";
  /** The rebuilt run or, if incomplete, the recorded one. Unless it is confirmed, its first warning says so. */
  run: Run;
  /** Of the recorded report. */
  quotes: QuoteCheck;
  /** The kinds of the responses that are lacking, such as "search" or "model". */
  unanswered: string[];
  difference?: Difference;
  /** Absent for a stored run. */
  bundle?: { digest: string; release: string };
};

const RUN_ID = /^[\da-f-]+$/i;
const LONGEST_QUOTE_SHOWN = 120;

const WARNINGS = {
  different: "This report was rebuilt from a run's recorded responses, and is not the one that the run gave.",
  incomplete: "This is the report as it was recorded. A replay could not confirm it, because responses are lacking.",
};

/** Opens the store only for an id, and saves nothing. */
export async function replay(idOrFile: string, openStore: () => Promise<RunStore>): Promise<Replay> {
  const file = await stat(idOrFile).catch(() => undefined);
  if (!file?.isFile() && RUN_ID.test(idOrFile)) {
    const { run, journal } = await readCompleteRun(await openStore(), idOrFile, "replayed");
    return compare(run, journal, (cause) => new InputError(`Run ${run.id} is damaged or was altered: ${cause}.`));
  }

  const name = `"${idOrFile}"`;
  if (!file?.isFile())
    throw new InputError(`${name} is neither a file nor a run's id. Give a bundle's path, or an id.`);
  if (file.size > MAX_BUNDLE_BYTES)
    throw new InputError(
      `${name} holds more than ${MAX_BUNDLE_MB} MB, which no bundle does. Check that it is the right file.`,
    );
  const bytes = await readFile(idOrFile).catch((error) => {
    throw new InputError(`Cannot read ${name} (${messageOf(error)}).`);
  });
  const { run, journal, digest, release } = readBundle(bytes, name);
  return { ...(await compare(run, journal, (cause) => alteredBundle(name, cause))), bundle: { digest, release } };
}

async function compare(
  recorded: Run,
  journal: readonly JournalEntry[],
  refusal: (cause: string) => InputError,
): Promise<Replay> {
  const { run: rebuilt, unanswered } = await rebuildRun(recorded, journal).catch((error) => {
    throw error instanceof ZodError ? refusal("a recorded response does not have the shape that it must have") : error;
  });
  const quotes = checkQuotes(recorded, journal, rebuilt);
  // Code words the drug database's records, and another release may word them otherwise.
  const invented = quotes.notFound.find(({ evidenceId }) => !evidenceId.startsWith(`${DATABASE}:`));
  if (invented) {
    const { quote, evidenceId } = invented;
    const shown = quote.length > LONGEST_QUOTE_SHOWN ? `${quote.slice(0, LONGEST_QUOTE_SHOWN)}…` : quote;
    throw refusal(
      `the recorded responses lack ${quotes.notFound.length} of its ${quotes.checked} quotes, such as “${shown}” from ${evidenceId}`,
    );
  }

  const difference = differenceBetween(recorded, rebuilt);
  const found = { quotes, unanswered: [...new Set(unanswered)], difference };
  if (!difference && unanswered.length === 0) return { verdict: "confirmed", run: rebuilt, ...found };
  const [verdict, run] =
    unanswered.length > 0 ? (["incomplete", recorded] as const) : (["different", rebuilt] as const);
  return { verdict, run: { ...run, warnings: [WARNINGS[verdict], ...run.warnings] }, ...found };
}
