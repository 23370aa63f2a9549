import { stringify } from "csv-stringify/sync";
import type { Pool, PoolInput } from "../../domain/pool.js";

function figuresOf({ row }: PoolInput): Record<string, number> {
  if ("eventsT" in row) return { events_t: row.eventsT, n_t: row.nT, events_c: row.eventsC, n_c: row.nC };
  if ("estimate" in row) return { estimate: row.estimate, ci_low: row.ciLow, ci_high: row.ciHigh };
  return { mean_t: row.meanT, sd_t: row.sdT, n_t: row.nT, mean_c: row.meanC, sd_c: row.sdC, n_c: row.nC };
}

/** A pool's rows as `deepcritical meta` reads them, each with the words that it came from. */
export function inputsCsv({ inputs }: Pool): string {
  const rows = inputs.map((input) => ({
    study: input.row.label,
    ...figuresOf(input),
    time_point: input.timePoint?.text ?? "",
    derived: input.derived ? "yes" : "no",
    evidence_id: input.evidenceId,
    quote: input.quotes.map(({ text }) => text.replace(/\s+/g, " ")).join(" … "),
  }));
  return stringify(rows, { header: true, escape_formulas: true, quoted_match: /[;\t]/ });
}
