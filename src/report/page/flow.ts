import type { Evidence } from "../../domain/evidence.js";
import type { Report } from "../../domain/report.js";
import { isWebPage } from "../../domain/web-page.js";
import { countOf } from "../../text/phrases.js";

export type Tally = { reason: string; count: number };

/** A stage, and what fell away between it and the next. */
export type FlowStep = { count: number; label: string; detail?: string; dropped: Tally[] };

function tally(reasons: readonly string[]): Tally[] {
  return [...new Set(reasons)]
    .map((reason) => ({ reason, count: reasons.filter((each) => each === reason).length }))
    .sort((a, b) => b.count - a.count);
}

const some = (count: number, reason: string): Tally[] => (count > 0 ? [{ count, reason }] : []);

/** From hits to references. Each count, less what is dropped, gives the next. */
export function traceFlow(report: Report, evidence: readonly Evidence[], cited: readonly Evidence[]): FlowStep[] {
  const { coverage, studies } = report;
  const read = evidence.filter((record) => !isWebPage(record));
  const { hits } = coverage;
  const citedIds = new Set(cited.map(({ id }) => id));
  const found: FlowStep[] = hits
    ? [{ count: hits, label: "Hits found", dropped: some(hits - read.length, "not read, or found twice") }]
    : [];
  const opening = (dropped: Tally[]): FlowStep[] => [...found, { count: read.length, label: "Records read", dropped }];
  if (read.length === 0) return [];
  if (studies.length === 0) {
    const count = read.filter(({ id }) => citedIds.has(id)).length;
    return [...opening(some(read.length - count, "not cited")), { count, label: "Records cited", dropped: [] }];
  }

  const inStudies = new Set(studies.flatMap(({ evidenceIds }) => evidenceIds));
  const outside = read.filter(({ id }) => !inStudies.has(id));
  const counted = studies.filter((study) => study.counted);
  const shown = counted.filter(({ evidenceIds }) => evidenceIds.some((id) => citedIds.has(id)));
  const others = cited.filter(({ id }) => !shown.some(({ evidenceIds }) => evidenceIds.includes(id))).length;
  return [
    ...opening([
      ...some(read.length - outside.length - studies.length, "another record of the same study"),
      ...tally(outside.map(({ registration }) => (registration ? "a registration without results" : "not a study"))),
    ]),
    {
      count: studies.length,
      label: "Studies assessed",
      dropped: tally(studies.filter((study) => !study.counted).map(({ note }) => note ?? "no weight in the answer")),
    },
    { count: counted.length, label: "Studies counted", dropped: some(counted.length - shown.length, "not cited") },
    {
      count: shown.length,
      label: "Of these, cited",
      detail: others > 0 ? `The references also hold ${countOf(others, "record")} that did not count.` : undefined,
      dropped: [],
    },
  ];
}
