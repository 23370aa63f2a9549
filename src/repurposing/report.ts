import type { Report } from "../domain/report.js";
import type { Candidate, Landscape } from "../domain/repurposing.js";
import type { Run } from "../domain/run.js";
import { describeCoverage, measureCoverage } from "../report/coverage.js";
import { STOP_REASONS } from "../report/wording.js";
import { countOf, listOf } from "../text/phrases.js";
import { DATABASE, isDiscouraged, questionAbout, rankCandidates } from "./candidates.js";

const NAMED_IN_SUMMARY = 3;
const NAMED_IN_LIMITS = 20;

const uniqueBy = <Item>(items: readonly Item[], key: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

export function composeRepurposingReport(run: Run, landscape: Landscape): Report {
  const candidates = rankCandidates(run, landscape);
  const coverage = measureCoverage({
    ...run,
    evidence: run.evidence.filter(({ citation }) => citation.source !== DATABASE),
    searches: run.searches.filter(({ source }) => source !== DATABASE),
  });
  const findings = candidates.flatMap((each) => [...each.evidenceFor, ...each.evidenceAgainst, ...each.otherEvidence]);
  const { text: _, ...understanding } = questionAbout([], landscape.disease.names);
  return {
    answer: null,
    certainty: null,
    summary: `${summarise(candidates, landscape)} ${describeCoverage(coverage)}`,
    candidates,
    claims: uniqueBy(findings, ({ support }) => JSON.stringify(support)),
    rejectedClaims: [],
    trials: uniqueBy(
      candidates.flatMap(({ trials }) => trials),
      ({ nctId }) => nctId,
    ),
    registeredOutcomes: [],
    harms: [],
    outcomes: [],
    analyses: [],
    understanding: { ...understanding, kind: "open" },
    coverage,
    studies: [],
    retracted: run.evidence.filter(({ retracted }) => retracted).map(({ id }) => id),
    limits: describeLimits(run, landscape),
    writer: "builtin",
  };
}

function summarise(candidates: readonly Candidate[], { disease, basis }: Landscape): string {
  const name = `${disease.names[0]}${disease.id ? ` (${disease.id})` : ""}`;
  if (candidates.length === 0) return `No candidate drug was found for ${name}, which does not show that none exists.`;
  const count = (wanted: string): number => candidates.filter(({ group }) => group === wanted).length;
  const open = candidates.filter(({ group }) => group !== "approved");
  const leading = open.filter((each) => !isDiscouraged(each) && each.priority > 0).slice(0, NAMED_IN_SUMMARY);
  const failed = open.filter(({ outcome }) => outcome === "failed").map(({ drug }) => drug);
  return [
    `${countOf(candidates.length, "drug")} looked into for ${name}, of which ${count("untried")} untried${basis === "literature" ? "" : ","}`,
    basis === "literature"
      ? `and ${count("tried")} tried or in use. They come from the literature alone.`
      : `${count("tried")} tried and ${count("approved")} already approved.`,
    leading.length > 0
      ? `Ranked highest ${leading.length > 1 ? "are" : "is"} ${listOf(leading.map(({ drug }) => drug))}.`
      : "No new candidate stands out.",
    failed.length > 0 && `Trials speak against ${listOf(failed)}.`,
    "These are leads for research, not treatments to try.",
  ]
    .filter(Boolean)
    .join(" ");
}

function describeLimits({ trialCheck, retractionCheck, stopReason }: Run, { basis, passedOver }: Landscape): string[] {
  const named = `${passedOver.slice(0, NAMED_IN_LIMITS).join(", ")}${passedOver.length > NAMED_IN_LIMITS ? " and others" : ""}`;
  return [
    "The scores are rules of thumb that order the list, and have not been validated against later trials. Rules read the studies, with no model: check the quotes.",
    "A benefit may be on any outcome, such as one symptom, and need not alter the disease.",
    "Dose, reach into the diseased tissue, interactions, safety in these patients and market withdrawals were not assessed.",
    basis === "literature"
      ? "Drugs were recognised by their names, so those with unusual or code names are missed. Targets, direction and approvals are unknown: standard treatments may stand among the tried."
      : "Approvals are as Open Targets lists them, in any country and for this exact disease term. A drug approved for a broader or narrower term stands among the tried or untried.",
    passedOver.length > 0 && `${countOf(passedOver.length, "more drug")} turned up and went unexamined: ${named}.`,
    trialCheck?.listing === "partial" && "Only part of the trial registry's hits was gone through.",
    (!trialCheck || trialCheck.listing === "failed") &&
      "The trial registry was not checked, so stopped and unreported trials may be missing, and an untried drug may have been tried.",
    !retractionCheck && "Papers were not checked for retractions against Crossref. Only the sources' own marks apply.",
    (stopReason === "budget" || stopReason === "interrupted") && STOP_REASONS[stopReason],
  ].filter((limit) => typeof limit === "string");
}
