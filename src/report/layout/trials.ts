import type { Report } from "../../domain/report.js";
import { sourceInProse } from "../../domain/source-names.js";
import { RUNNING_STATUSES, STOPPED_STATUSES } from "../../domain/trial.js";
import type { TrialRow, TrialSummary } from "../../domain/trial-report.js";
import { capitalise, countOf, formatCount, listOf } from "../../text/phrases.js";
import { type Block, type Line, paragraph, section, table } from "../document.js";
import { linkToTrial, type References } from "./references.js";

const RESULTS: Record<TrialRow["results"], string> = {
  published: "Paper found",
  posted: "Posted in the registry",
  "none-found": "No results found",
  "not-due": "Not yet due",
  "not-checked": "Not checked",
};
/** Past this many, a group's smaller trials are given by number alone. */
const TABLE_ROWS = 10;

/** What stands right under the answer. */
export function layOutTrialSummary({ trials, trialSummary: summary }: Report): Block[] {
  if (!summary || (summary.listing === "not-searched" && trials.length === 0)) return [];
  const { listing, checked, notChecked } = summary;
  const unchecked = countOf(notChecked, checked > 0 ? "more trial" : "registered trial");
  const sentences = [
    listing === "failed" && "ClinicalTrials.gov could not be searched, so missing results were not checked.",
    listing === "not-searched" && "The registry was not checked for trials with missing results.",
    listing === "complete" && trials.length === 0 && "No trial that tests this was found on ClinicalTrials.gov.",
    (listing === "complete" || listing === "partial") && checked > 0 && describeOverdue(trials, summary),
    listing === "partial" && "This check is partial: the registry lists more trials than were gone through.",
    notChecked > 0 && `${unchecked} ${notChecked === 1 ? "was" : "were"} not checked for results.`,
  ];
  return [paragraph({ strong: "Missing results:" }, ` ${sentences.filter(Boolean).join(" ")}`)];
}

function describeOverdue(trials: TrialRow[], { checked, overdue }: TrialSummary): string {
  const among = `of ${countOf(checked, "registered trial")} checked (ClinicalTrials.gov only)`;
  const state = "passed primary completion over a year ago with no results found";
  if (overdue.trials === 0) return `None ${among} ${state}.`;
  const unsure = trials.filter(
    ({ results, enrollmentType }) => results === "none-found" && enrollmentType !== "ACTUAL",
  );
  const opening = `${formatCount(overdue.trials)} ${among} ${state}.`;
  if (unsure.length === overdue.trials)
    return `${opening} The registry gives no actual enrolment for ${overdue.trials === 1 ? "it" : "them"}.`;
  const rest =
    unsure.length > 0 ? `, not counting ${countOf(unsure.length, "trial")} with no actual enrolment on record` : "";
  return `${opening} ${overdue.trials === 1 ? "It" : "They"} enrolled ${countOf(overdue.patients, "patient")}${rest}.`;
}

export const isStopped = ({ status }: TrialRow): boolean => STOPPED_STATUSES.includes(status);

/** A trial stands in the first group that takes it. Those that are `whole` are never shortened. */
const GROUPS: { title: string; takes: (row: TrialRow) => boolean; whole?: boolean }[] = [
  { title: "No results found", takes: ({ results }) => results === "none-found", whole: true },
  { title: "Stopped early", takes: isStopped, whole: true },
  { title: "Still running", takes: ({ status }) => RUNNING_STATUSES.includes(status) },
  { title: "Results not yet due", takes: ({ results }) => results === "not-due" },
  { title: "Not checked", takes: ({ results }) => results === "not-checked" },
  { title: "Reported", takes: () => true },
];

export function layOutTrials({ trials, trialSummary }: Report, references: References): Block[] {
  const largestFirst = trials.toSorted((a, b) => (b.enrollment ?? 0) - (a.enrollment ?? 0));
  const groups = GROUPS.flatMap((group) => {
    const rows = largestFirst.filter((row) => GROUPS.find(({ takes }) => takes(row)) === group);
    const shown = group.whole ? rows : rows.slice(0, TABLE_ROWS);
    const cells = shown.map((row) => toCells(row, references));
    const rest = rows.slice(shown.length).flatMap((row, at): Line => [at > 0 ? ", " : "", linkToTrial(row.nctId)]);
    const blocks = [
      ...table(["Trial", "Status", "Enrolment", "Primary completion", "Results"], cells),
      ...(rest.length > 0 ? [paragraph(`And ${formatCount(rows.length - shown.length)} smaller: `, ...rest, ".")] : []),
    ];
    return section(`${group.title} (${formatCount(rows.length)})`, blocks, 3);
  });
  return section("Registered trials", groups.length > 0 ? [...describeMethod(trialSummary), ...groups] : []);
}

function describeMethod(summary: TrialSummary | undefined): Block[] {
  if (!summary?.at || summary.searchedIn.length === 0) return [];
  const places = listOf(["the registry", ...summary.searchedIn.map(sourceInProse)]);
  const caution = summary.overdue.trials > 0 ? " A report may exist where this search does not reach." : "";
  return [paragraph(`Results were looked for on ${summary.at.slice(0, 10)} in ${places}.${caution}`)];
}

function toCells(row: TrialRow, references: References): Line[] {
  const { title, status, whyStopped, enrollment, enrollmentType, primaryCompletionDate = "" } = row;
  return [
    [linkToTrial(row.nctId), ` ${title}`],
    [
      capitalise(status.toLowerCase().replaceAll("_", " ")),
      whyStopped ? `: “${whyStopped}”` : isStopped(row) ? ": no reason given" : "",
    ],
    [enrollment === undefined ? "" : `${formatCount(enrollment)}${enrollmentType === "ESTIMATED" ? " planned" : ""}`],
    [status === "WITHDRAWN" ? "" : primaryCompletionDate.slice(0, 7)],
    describeResults(row, references),
  ];
}

function describeResults(row: TrialRow, references: References): Line {
  const { results, paper, paperRetracted, status, enrollment } = row;
  if (!paper) {
    const nobody = results === "not-due" && (status === "WITHDRAWN" || enrollment === 0);
    return [nobody ? "None due: nobody enrolled" : RESULTS[results], paperRetracted ? "; its paper was retracted" : ""];
  }
  const isInferred = paper.matchedBy === "acronym" || paper.matchedBy === "investigator";
  const label = isInferred ? `Likely paper, matched by ${paper.matchedBy}` : RESULTS.published;
  if (!paper.leftOut) return [`${label} `, references.cite(paper.evidenceId)];
  return [paper.url ? { link: paper.url, text: label } : label];
}
