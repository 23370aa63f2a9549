import type { Finding } from "../domain/report.js";
import type { WeighedStudy } from "../judges/builtin/weigh.js";
import { checkFinding } from "./check-finding.js";

/** The first of the sentences that passes the checks, as a claim that quotes itself. */
export function quote({ record }: Pick<WeighedStudy, "record">, sentences: readonly string[]): Finding | undefined {
  for (const text of sentences) {
    const checked = checkFinding({ text, support: [{ evidenceId: record.id, quote: text }] }, [record]);
    if ("claim" in checked) return checked.claim;
  }
  return undefined;
}

export function takeUpTo<Item>(most: number, items: readonly Item[], groupOf: (item: Item) => unknown): Item[] {
  return items.filter(
    (item, at) => items.slice(0, at).filter((other) => groupOf(other) === groupOf(item)).length < most,
  );
}
