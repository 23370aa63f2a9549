import { z } from "zod";
import { type Evidence, type Notice, NoticeSchema } from "../domain/evidence.js";
import type { NoticeSource, RetractionCheck } from "../domain/notices.js";
import type { Journal } from "../runs/journal.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";

const GRACE_MS = 10_000;
const RepliesSchema = z.record(z.string(), z.array(NoticeSchema));

type Checked = { evidence: Evidence[]; check: RetractionCheck; warnings: string[] };

/** Empty if there is nothing to look up. */
export const doiOf = ({ citation, retracted }: Evidence): string =>
  retracted ? "" : (citation.doi?.toLowerCase() ?? "");

/** The notices of each DOI that was asked about; undefined for one that the register does not know. */
export type LookedUp = ReadonlyMap<string, Notice[] | undefined>;

const doisOf = (evidence: readonly Evidence[]): string[] => [...new Set(evidence.map(doiOf))].filter(Boolean).sort();

/** Stops at the first batch that fails. */
async function lookUp(
  dois: readonly string[],
  source: NoticeSource,
  journal: Journal,
  signal: AbortSignal,
): Promise<{ found: LookedUp; error?: Error }> {
  const found = new Map<string, Notice[] | undefined>();
  for (let start = 0; start < dois.length; start += source.batchSize) {
    const batch = dois.slice(start, start + source.batchSize);
    const reply = await journal.record({
      kind: "notices",
      request: batch,
      schema: RepliesSchema,
      perform: (usage) => source.noticesFor(batch, { signal, onRequest: () => void usage.requests++ }),
    });
    if (reply.error) return { found, error: reply.error };
    for (const doi of batch) found.set(doi, reply.value[doi]);
  }
  return { found };
}

/** Looks up papers before all are in. What fails here, or is left out, is asked by `checkRetractions`. */
export async function lookUpEarly(
  evidence: readonly Evidence[],
  { notices: source, earlyNotices, journal, budget }: RunContext,
): Promise<LookedUp> {
  if (!source || !earlyNotices) return new Map();
  const dois = doisOf(evidence);
  // After full batches the rest waits, to share a request with the papers that are still to come.
  const count = dois.length - (dois.length % source.batchSize) || dois.length;
  return (await lookUp(dois.slice(0, count), source, journal.branch("early"), budget.signal)).found;
}

/** Adds the register's notices to every record with a DOI. It never clears a mark that a record already has. */
export async function checkRetractions(
  evidence: readonly Evidence[],
  source: NoticeSource,
  { journal, budget, signal }: Pick<RunContext, "journal" | "budget" | "signal">,
  lookedUp: LookedUp = new Map(),
): Promise<Checked> {
  const dois = doisOf(evidence).filter((doi) => !lookedUp.has(doi));
  // Whatever else is cut short, a retracted paper must not be cited for want of a few seconds.
  const limit = budget.signal.aborted
    ? AbortSignal.any([AbortSignal.timeout(GRACE_MS), ...(signal ? [signal] : [])])
    : budget.signal;
  const { found, error } = await lookUp(dois, source, journal, limit);
  const noticesOf = (record: Evidence): Notice[] | undefined => found.get(doiOf(record)) ?? lookedUp.get(doiOf(record));
  const missed = countOf(dois.length - found.size, "paper");
  return {
    evidence: evidence.map((record) => withNotices(record, noticesOf(record) ?? [])),
    check: { checked: evidence.filter(noticesOf).map(({ id }) => id) },
    warnings: error
      ? [`The retraction check failed for ${missed}, so a retraction may be missed. ${error.message}`]
      : [],
  };
}

/** One event is often listed twice, and by the record's own source too. */
export function withNotices(record: Evidence, added: readonly Notice[]): Evidence {
  const notices = [...(record.notices ?? [])];
  for (const notice of added) {
    if (!notices.some(({ kind, label }) => kind === notice.kind && label === notice.label)) notices.push(notice);
  }
  const retracted = added.some(({ kind }) => kind === "retraction");
  return added.length > 0 ? { ...record, notices, retracted: record.retracted || retracted } : record;
}
