import type { Evidence } from "../domain/evidence.js";
import type { Candidate, Landscape, Lead } from "../domain/repurposing.js";
import type { Run } from "../domain/run.js";
import { STOPPED_STATUSES } from "../domain/trial.js";
import type { TrialRow } from "../domain/trial-report.js";
import type { Question } from "../judges/builtin/question.js";
import { rateCertainty } from "../judges/certainty/rate.js";
import { reportTrials } from "../report/trials.js";
import { listOf } from "../text/phrases.js";
import { asApproved, assessClinical } from "./clinical.js";
import { changeBy, type Wanted, wantedChange } from "./direction.js";
import { assessMechanism } from "./mechanism.js";
import { namesOf } from "./names.js";
import { readOwnStudies } from "./own-studies.js";
import { availability } from "./stages.js";
import { describeDevelopment, standingOf } from "./standing.js";
import { stopCause } from "./stop-cause.js";

type Gathered = Pick<Run, "evidence" | "trialCheck">;

export const DATABASE = "opentargets";
/** What happened in people counts for more than what should. */
const CLINICAL_WEIGHT = 1.5;

export function questionAbout(intervention: string[], condition: string[]): Question {
  const text = `Is ${intervention[0]} effective for ${condition[0]}?`;
  return {
    text,
    kind: "yes-no",
    asks: "benefit",
    intervention,
    condition,
    outcome: [],
    comparator: [],
    planner: "rules",
  };
}

/** A drug that failed, or that acts the wrong way and has no trial in its favour, goes below all that did not. */
export const isDiscouraged = ({ outcome, direction }: Candidate): boolean =>
  outcome === "failed" || outcome === "safety-stop" || (direction === "wrong" && outcome !== "benefit");

/** Every lead with its dossier, best first. */
export function rankCandidates(run: Gathered, landscape: Landscape): Candidate[] {
  const papers = run.evidence.filter(({ citation }) => citation.source !== DATABASE);
  const acted = new Set(landscape.leads.flatMap(({ actions }) => actions.map(({ target }) => target)));
  const wanted = new Map(
    landscape.targets
      .filter(({ symbol }) => acted.has(symbol))
      .map((target) => [target.symbol, wantedChange(target, landscape, papers)]),
  );
  const tier = (candidate: Candidate): number =>
    candidate.group === "approved" ? 2 : Number(isDiscouraged(candidate));
  const isRight = ({ direction }: Candidate): number => Number(direction === "right");
  const assessed = landscape.leads.map((lead) => ({
    lead,
    candidate: toCandidate(lead, { ...run, evidence: papers }, landscape, wanted),
  }));
  const failed = assessed.filter(({ candidate }) => candidate.outcome === "failed").map(({ lead }) => lead);
  return assessed
    .map(({ lead, candidate }) => withFailedPeers(candidate, lead, failed))
    .filter(({ evidenceIds }) => evidenceIds.length > 0)
    .sort(
      (a, b) =>
        tier(a) - tier(b) ||
        b.priority - a.priority ||
        isRight(b) - isRight(a) ||
        b.evidenceIds.length - a.evidenceIds.length,
    );
}

/** Said and not scored: a peer may have failed for its dose, its reach or its patients. */
function withFailedPeers(candidate: Candidate, lead: Lead, failed: readonly Lead[]): Candidate {
  const [symbol = ""] = candidate.targets;
  const change = changeBy(lead, symbol);
  const peers = failed.filter((other) => other !== lead && change && changeBy(other, symbol) === change);
  if (peers.length === 0) return candidate;
  const caution = `Caution: the same action on ${symbol} failed in this disease with ${listOf(peers.map(({ name }) => name))}.`;
  return { ...candidate, mechanismReasoning: `${candidate.mechanismReasoning} ${caution}` };
}

function toCandidate(lead: Lead, run: Gathered, landscape: Landscape, wanted: ReadonlyMap<string, Wanted>): Candidate {
  const question = questionAbout(namesOf(lead), landscape.disease.names);
  const { records, weighing, laboratory, ...findings } = readOwnStudies(lead, landscape.leads, run.evidence, question);
  // A trial's own report may call the drug by another name.
  const registered = new Set(records.flatMap(({ registration, citation }) => (registration ? [citation.nctId] : [])));
  const reports = new Set(
    run.trialCheck?.trials
      .filter(({ nctId }) => registered.has(nctId))
      .flatMap(({ papers }) => papers.map(({ evidenceId }) => evidenceId)),
  );
  const evidence = [...new Set([...records, ...run.evidence.filter(({ id }) => reports.has(id))])];
  const { trials, trialSummary } = reportTrials({ evidence, trialCheck: run.trialCheck }, question);
  const stoppedTrials = stoppedAmong(trials, lead, run.evidence);
  const rating = rateCertainty(weighing, question, { missing: trialSummary.overdue });
  const standing = standingOf(lead, records, landscape);
  const read = assessClinical(weighing, rating, { trials, stoppedTrials });
  const clinical = standing.group === "approved" ? asApproved(read) : read;
  const mechanism = assessMechanism(lead, landscape, wanted, laboratory);

  const genetic = wanted.get(mechanism.targets[0] ?? "")?.finding;
  if (genetic) findings.otherEvidence.push({ ...genetic, theme: "Genetics" });
  const ids = [
    ...(lead.chemblId ? [`${DATABASE}:${lead.chemblId}`] : []),
    ...Object.values(findings).flatMap((list) =>
      list.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId)),
    ),
    ...records.filter(({ retracted }) => !retracted).map(({ id }) => id),
  ];
  const priority =
    (mechanism.mechanismScore + CLINICAL_WEIGHT * clinical.clinicalScore) * availability(lead.stageAnywhere);
  return {
    drug: lead.name,
    chemblId: lead.chemblId,
    evidenceIds: [...new Set(ids)],
    ...standing,
    ...(standing.group === "untried" &&
      read.outcome !== "no-results" && { group: "tried", stage: "Studied in people" }),
    approvedFor: lead.approvedFor ?? null,
    development: describeDevelopment(lead),
    ...mechanism,
    ...clinical,
    ...(!landscape.searched.includes(lead.name) && {
      clinicalReasoning: `The literature could not be searched for this drug. ${clinical.clinicalReasoning}`,
    }),
    priority: Math.round(100 * priority) / 100,
    ...findings,
    stoppedTrials,
    trials,
  };
}

/** The database also lists trials in which the drug was only the background or the yardstick. */
function stoppedAmong(trials: TrialRow[], { stopped }: Lead, all: readonly Evidence[]): Candidate["stoppedTrials"] {
  const registered = new Set(all.flatMap(({ registration, citation }) => (registration ? [citation.nctId] : [])));
  return [
    ...trials
      .filter(({ status }) => STOPPED_STATUSES.includes(status))
      .map(({ nctId, status, whyStopped }) => ({ id: nctId, status, whyStopped })),
    ...stopped.filter(({ id }) => !registered.has(id)),
  ].map((trial) => ({ ...trial, cause: stopCause(trial.whyStopped) }));
}
