import type { z } from "zod";
import type { DrugTargetSource } from "../../domain/repurposing.js";
import type { SearchOptions, SearchRecord } from "../../domain/search.js";
import { DATABASE } from "../../repurposing/candidates.js";
import type { RunContext } from "../context.js";

/** After this many failures in a row, requests of that kind are no longer made. */
const MOST_FAILURES = 6;

const kindOf = (query: string): string | undefined => query.split(" ")[0];

export type Database = {
  source: DrugTargetSource;
  /** One journalled request. Undefined if it failed. `what` names it, as in "targets of EFO_0000249". */
  ask<Value>(
    what: string,
    schema: z.ZodType<Value>,
    work: (options: SearchOptions) => Promise<Value>,
  ): Promise<Value | undefined>;
  /** Every request so far. */
  log: SearchRecord[];
};

export function openDatabase(source: DrugTargetSource, { journal, budget }: RunContext): Database {
  const log: SearchRecord[] = [];
  return {
    source,
    log,
    async ask(query, schema, work) {
      const latest = log.filter((earlier) => kindOf(earlier.query) === kindOf(query)).slice(-MOST_FAILURES);
      if (latest.length === MOST_FAILURES && latest.every(({ error }) => error)) return undefined;
      const reply = await journal.record({
        kind: "drug-targets",
        request: query,
        schema,
        perform: (usage) =>
          budget.within(() => work({ signal: budget.signal, onRequest: () => void usage.requests++ })),
      });
      const value = reply.error ? undefined : reply.value;
      const returned = Array.isArray(value) ? value.length : Number(Boolean(value));
      log.push({ source: DATABASE, query, at: reply.at, total: null, returned, error: reply.error?.message });
      return value;
    },
  };
}
