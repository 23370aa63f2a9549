import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import { type LookedUp, lookUpEarly } from "./check-retractions.js";
import { checkTrials, type OnPapers, type TrialFindings } from "./check-trials.js";
import type { RunContext } from "./context.js";
import { together } from "./together.js";

/**
 * Runs a mode's search while the registered trials are looked up. Once each has its first papers their retractions are
 * looked up too, which leaves little for the last check.
 */
export async function searchBesideTrials<Found>(
  search: (onFirstPapers: OnPapers) => Promise<Found>,
  understanding: Understanding,
  context: RunContext,
): Promise<{ found: Found; trials: TrialFindings; lookedUp: LookedUp }> {
  const question = { ...understanding, text: context.request.question };
  const searching = begin(search);
  const listing = begin((onFirstPapers) =>
    checkTrials(question, { ...context, journal: context.journal.branch("trials") }, onFirstPapers),
  );
  const [[found, trials], lookedUp] = await together(
    together(searching.done, listing.done),
    Promise.all([searching.first, listing.first]).then((papers) => lookUpEarly(papers.flat(), context)),
  );
  return { found, trials, lookedUp };
}

/** `first` is empty if the work ends without having given any papers. What it gives later is ignored. */
function begin<Result>(work: (onFirstPapers: OnPapers) => Promise<Result>): {
  first: Promise<readonly Evidence[]>;
  done: Promise<Result>;
} {
  let give: OnPapers = () => {};
  const first = new Promise<readonly Evidence[]>((resolve) => {
    give = resolve;
  });
  return { first, done: work(give).finally(() => give([])) };
}
