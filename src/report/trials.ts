import type { Concepts } from "../domain/concepts.js";
import { linkTo } from "../domain/evidence.js";
import type { Run } from "../domain/run.js";
import type { CheckedTrial, TrialCheck, TrialPaper } from "../domain/trial-check.js";
import type { TrialReport, TrialRow, TrialSummary } from "../domain/trial-report.js";
import { compact } from "../formats/compact.js";
import { endDateOf, hasEnded, isDue } from "../trials/due.js";
import { isTrial, type Match, matchReports, type Trial } from "../trials/own-report.js";
import { testsSubject } from "../trials/relevance.js";
import { subjectOf } from "../trials/subject.js";

/** The registered trials that test the question, and what became of their results. */
export function reportTrials(
  run: Pick<Run, "evidence" | "trialCheck">,
  concepts: Concepts,
): TrialReport & { trialSummary: TrialSummary } {
  const { evidence, trialCheck: check } = run;
  const subject = subjectOf(concepts);
  const registered = new Map(evidence.filter(isTrial).map((trial) => [trial.citation.nctId, trial]));
  const checked = new Map(check?.trials.map((each) => [each.nctId, each]));
  const relevant = [...registered.values()].filter(
    (trial) => checked.has(trial.citation.nctId) || testsSubject(trial, subject),
  );
  const held = new Set(evidence.flatMap((record) => [record.id, linkTo(record) ?? record.id]));
  const trials = [...matchReports(relevant, evidence, subject)].map(([trial, matches]) => {
    const found = checked.get(trial.citation.nctId);
    return toRow(trial, papersOf(matches, found, held), found?.searched ?? false, check?.at);
  });
  return { trials, trialSummary: summarise(trials, check) };
}

/** Papers that any search found, and those that the check found and the user's corrections kept out of the evidence. */
function papersOf(matches: Match[], checked: CheckedTrial | undefined, held: ReadonlySet<string>): TrialPaper[] {
  const atHand = matches.map(({ paper, matchedBy }): TrialPaper => {
    const url = linkTo(paper);
    // The check gave the papers that it recognised their trial's number.
    const earlier = checked?.papers.find((each) => each.evidenceId === paper.id || (url && each.url === url));
    return { evidenceId: paper.id, url, matchedBy: earlier?.matchedBy ?? matchedBy, retracted: paper.retracted };
  });
  const isAtHand = ({ evidenceId, url }: TrialPaper): boolean => held.has(evidenceId) || held.has(url ?? evidenceId);
  const keptOut = checked?.papers.filter((paper) => !isAtHand(paper)) ?? [];
  return [...atHand, ...keptOut.map((paper) => ({ ...paper, leftOut: true }))];
}

function toRow({ registration, citation }: Trial, papers: TrialPaper[], searched: boolean, now?: string): TrialRow {
  const { status, whyStopped, enrollment, enrollmentType, hasResults } = registration;
  const standing = papers.find(({ retracted }) => !retracted);
  const primaryCompletionDate = endDateOf(registration);
  const stateWithoutResults = (): TrialRow["results"] => {
    // Without a date there is no telling whether results are due.
    if (!now || (hasEnded(registration) && !primaryCompletionDate)) return "not-checked";
    if (!isDue(registration, now)) return "not-due";
    return searched ? "none-found" : "not-checked";
  };
  return compact({
    nctId: citation.nctId,
    title: citation.title,
    status,
    whyStopped,
    enrollment,
    enrollmentType,
    primaryCompletionDate,
    results: standing ? "published" : hasResults ? "posted" : stateWithoutResults(),
    paper: standing && compact(standing),
    paperRetracted: (!standing && papers.length > 0) || undefined,
  });
}

function summarise(trials: TrialRow[], check: TrialCheck | undefined): TrialSummary {
  const overdue = trials.filter(({ results }) => results === "none-found");
  const actual = overdue.filter(({ enrollmentType }) => enrollmentType === "ACTUAL");
  const notChecked = trials.filter(({ results }) => results === "not-checked").length;
  const lookUps = check?.searches.filter(({ source }) => source !== "clinicaltrials") ?? [];
  const hasFailed = (name: string): boolean => lookUps.some(({ source, error }) => source === name && error);
  return compact({
    listing: check?.listing ?? "not-searched",
    checked: trials.length - notChecked,
    notChecked,
    overdue: { trials: overdue.length, patients: actual.reduce((sum, { enrollment = 0 }) => sum + enrollment, 0) },
    at: check?.at,
    searchedIn: [...new Set(lookUps.map(({ source }) => source))].filter((name) => !hasFailed(name)),
  });
}
