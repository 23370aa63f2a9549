import type { Evidence } from "../../domain/evidence.js";
import type { Report } from "../../domain/report.js";
import { STOPPED_STATUSES } from "../../domain/trial.js";
import type { TrialRow } from "../../domain/trial-report.js";
import { capitalise, formatCount } from "../../text/phrases.js";
import { type Block, type Line, section, table } from "../document.js";

const RESULTS: Record<TrialRow["results"], string> = {
  published: "Paper found",
  posted: "Posted in the registry",
  "none-found": "No results found",
  "not-due": "Not yet due",
  "not-checked": "Not checked",
};

export function layOutTrials({ trials }: Report, evidence: readonly Evidence[]): Block[] {
  const isPlanned = (nctId: string): boolean =>
    evidence.some(
      ({ citation, registration }) => citation.nctId === nctId && registration?.enrollmentType === "ESTIMATED",
    );
  const isStopped = ({ status }: TrialRow): number => Number(STOPPED_STATUSES.includes(status));
  const rows = trials
    .toSorted((a, b) => isStopped(b) - isStopped(a) || (b.enrollment ?? 0) - (a.enrollment ?? 0))
    .map(({ nctId, title, status, whyStopped, enrollment, results }): Line[] => [
      [{ link: `https://clinicaltrials.gov/study/${encodeURIComponent(nctId)}`, text: nctId }, ` ${title}`],
      [
        capitalise(status.toLowerCase().replaceAll("_", " ")),
        whyStopped ? `: “${whyStopped}”` : STOPPED_STATUSES.includes(status) ? ": no reason given" : "",
      ],
      [enrollment === undefined ? "" : `${formatCount(enrollment)}${isPlanned(nctId) ? " planned" : ""}`],
      [RESULTS[results]],
    ]);
  return section("Registered trials", table(["Trial", "Status", "Enrolment", "Results"], rows));
}
