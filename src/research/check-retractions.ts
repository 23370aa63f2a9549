import { z } from "zod";
import { type Evidence, type Notice, NoticeSchema } from "../domain/evidence.js";
import type { NoticeSource, RetractionCheck } from "../domain/notices.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";

const GRACE_MS = 10_000;
const RepliesSchema = z.record(z.string(), z.array(NoticeSchema));

type Checked = { evidence: Evidence[]; check: RetractionCheck; warnings: string[] };

/** Empty if there is nothing to look up. */
export const doiOf = ({ citation, retracted }: Evidence): string =>
  retracted ? "" : (citation.doi?.toLowerCase() ?? "");

/** Adds the register's notices to every record with a DOI. It never clears a mark that a record already has. */
export async function checkRetractions(
  evidence: readonly Evidence[],
  source: NoticeSource,
  { journal, budget, signal }: Pick<RunContext, "journal" | "budget" | "signal">,
): Promise<Checked> {
  const dois = [...new Set(evidence.map(doiOf))].filter(Boolean).sort();
  const found = new Map<string, Notice[]>();
  const warnings: string[] = [];
  // Whatever else is cut short, a retracted paper must not be cited for want of a few seconds.
  const limit = budget.signal.aborted
    ? AbortSignal.any([AbortSignal.timeout(GRACE_MS), ...(signal ? [signal] : [])])
    : budget.signal;
  for (let start = 0; start < dois.length && warnings.length === 0; start += source.batchSize) {
    const batch = dois.slice(start, start + source.batchSize);
    const reply = await journal.record({
      kind: "notices",
      request: batch,
      schema: RepliesSchema,
      perform: (usage) => source.noticesFor(batch, { signal: limit, onRequest: () => void usage.requests++ }),
    });
    if (!reply.error) for (const [doi, notices] of Object.entries(reply.value)) found.set(doi, notices);
    else {
      const papers = countOf(dois.length - start, "paper");
      warnings.push(`The retraction check failed for ${papers}, so a retraction may be missed. ${reply.error.message}`);
    }
  }
  return {
    evidence: evidence.map((record) => withNotices(record, found.get(doiOf(record)) ?? [])),
    check: { checked: evidence.filter((record) => found.has(doiOf(record))).map(({ id }) => id) },
    warnings,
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
