import { isPreclinical } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import type { Finding } from "../domain/finding.js";
import type { Candidate, Landscape, Lead } from "../domain/repurposing.js";
import type { Run } from "../domain/run.js";
import { STOPPED_STATUSES } from "../domain/trial.js";
import type { TrialRow } from "../domain/trial-report.js";
import type { Question } from "../judges/builtin/question.js";
import { type WeighedStudy, weighEvidence, weightOf } from "../judges/builtin/weigh.js";
import { rateCertainty } from "../judges/certainty/rate.js";
import { reportTrials } from "../report/trials.js";
import { capitalise, listOf } from "../text/phrases.js";
import { enrolledNobody } from "../trials/due.js";
import { testsSubject } from "../trials/relevance.js";
import { subjectOf } from "../trials/subject.js";
import { assessClinical } from "./clinical.js";
import { type Wanted, wantedChange } from "./direction.js";
import { assessMechanism } from "./mechanism.js";
import { namesAnyOf, namesOf } from "./names.js";
import { findingsOf, quoteFrom } from "./quote.js";
import { APPROVAL, availability, describeStage, furthest, stageRank } from "./stages.js";
import { stopCause } from "./stop-cause.js";

type Gathered = Pick<Run, "evidence" | "trialCheck">;

export const DATABASE = "opentargets";
const QUOTES_PER_SIDE = 2;
const USES_SHOWN = 4;
const IN_PEOPLE = ["rct", "non-randomized", "observational", "case-report"];
const HELPS = /\b(?:ameliorat|attenuat|alleviat|improv|protect|rescu|prolong|revers|prevent)\w+/i;
const DOES_NOT = /\b(?:not?|fail\w*|neither|without|worsen\w*|exacerbat\w+|abolish\w*|blocked)\b/i;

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
  return landscape.leads
    .map((lead) => toCandidate(lead, { ...run, evidence: papers }, landscape, wanted))
    .filter(({ evidenceIds }) => evidenceIds.length > 0)
    .sort(
      (a, b) =>
        tier(a) - tier(b) ||
        b.priority - a.priority ||
        isRight(b) - isRight(a) ||
        b.evidenceIds.length - a.evidenceIds.length,
    );
}

function toCandidate(lead: Lead, run: Gathered, landscape: Landscape, wanted: ReadonlyMap<string, Wanted>): Candidate {
  const question = questionAbout(namesOf(lead), landscape.disease.names);
  const subject = subjectOf(question);
  const namesDrug = namesAnyOf(namesOf(lead));
  const evidence = run.evidence.filter((record) => {
    const { citation, content, registration } = record;
    const given = JSON.stringify([registration?.interventions, registration?.otherNames]);
    return namesDrug(`${citation.title} ${content} ${given}`) && (!registration || testsSubject(record, subject));
  });
  const { trials, trialSummary } = reportTrials({ evidence, trialCheck: run.trialCheck } as Run, question);
  const stoppedTrials = stoppedAmong(trials, lead, run.evidence);
  const weighing = weighEvidence(evidence, question);
  const rating = rateCertainty(weighing, question, { missing: trialSummary.overdue });
  const clinical = assessClinical(weighing, rating, { trials, stoppedTrials });

  const onTopic = weighing.studies
    .filter(({ excluded }) => excluded !== "off-topic" && excluded !== "retracted")
    .sort((a, b) => weightOf(b.appraisal) - weightOf(a.appraisal));
  const quoted = (takes: (study: WeighedStudy) => boolean): Finding[] =>
    onTopic
      .filter(takes)
      .flatMap(({ record, quotes }) => quoteFrom(record, quotes) ?? [])
      .slice(0, QUOTES_PER_SIDE);
  const laboratory = onTopic
    .filter(({ appraisal }) => isPreclinical(appraisal))
    .flatMap(({ record }) => quoteFrom(record, findingsOf(record).filter(namesDrug)) ?? []);
  const helpful = laboratory.filter(({ text }) => HELPS.test(text) && !DOES_NOT.test(text));
  const mechanism = assessMechanism(lead, landscape, wanted, helpful.length);
  const themed = (theme: string, findings: Finding[]): Finding[] => findings.map((each) => ({ ...each, theme }));
  const genetic = wanted.get(mechanism.targets[0] ?? "")?.finding;
  const findings = {
    evidenceFor: themed(
      `For ${lead.name}`,
      quoted(({ stance }) => stance === "yes"),
    ),
    evidenceAgainst: themed(
      `Against ${lead.name}`,
      quoted(({ stance }) => stance === "no"),
    ),
    otherEvidence: [
      ...themed("Inconclusive", quoted(({ stance }) => stance === "uncertain").slice(0, 1)),
      ...themed("Markers only", quoted(({ excluded }) => excluded === "surrogate").slice(0, 1)),
      ...themed("Animals or cells", laboratory.slice(0, QUOTES_PER_SIDE)),
      ...themed("Genetics", genetic ? [genetic] : []),
    ],
  };
  const cited = Object.values(findings).flatMap((list) => list.flatMap(({ support }) => support));
  const standing = standingOf(lead, evidence, onTopic, landscape);
  const own = onTopic.flatMap(({ records }) => records).filter(({ retracted }) => !retracted);
  const ids = [
    ...(lead.chemblId ? [`${DATABASE}:${lead.chemblId}`] : []),
    ...cited.map(({ evidenceId }) => evidenceId),
    ...[...own, ...evidence.filter(({ registration }) => registration)].map(({ id }) => id),
  ];
  const priority = (mechanism.mechanismScore + clinical.clinicalScore) * availability(lead.stageAnywhere);
  return {
    drug: lead.name,
    chemblId: lead.chemblId,
    evidenceIds: [...new Set(ids)],
    ...standing,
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

function standingOf(
  { name, stageHere }: Lead,
  evidence: readonly Evidence[],
  studies: readonly WeighedStudy[],
  { searched }: Landscape,
): Pick<Candidate, "group" | "stage"> {
  if (stageHere === APPROVAL) return { group: "approved", stage: describeStage(APPROVAL) };
  const begun = evidence.flatMap(({ registration }) =>
    registration && !enrolledNobody(registration) ? registration : [],
  );
  const phases = begun.map(({ phases = [] }) => phases.join().replace(",PHASE", "_").replace("PHASE", "PHASE_"));
  const stage = furthest([stageHere, ...phases]);
  if (stage && stageRank(stage) > 0) return { group: "tried", stage: describeStage(stage) };
  const inPeople = studies.some(
    ({ record, appraisal, stance }) =>
      !record.registration &&
      (IN_PEOPLE.includes(appraisal.design) || (stance && appraisal.design === "systematic-review")),
  );
  if (inPeople) return { group: "tried", stage: "Studied in people" };
  if (begun.length > 0 || stageHere === "UNKNOWN") return { group: "tried", stage: describeStage("UNKNOWN") };
  if (stageHere) return { group: stageHere === "PRECLINICAL" ? "untried" : "tried", stage: describeStage(stageHere) };
  return { group: "untried", stage: searched.includes(name) ? "No study in people found" : "Not fully checked" };
}

function describeDevelopment({ approvedFor = [], stageAnywhere }: Lead): string {
  const more = approvedFor.length - USES_SHOWN;
  const uses = [...approvedFor.slice(0, USES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  if (uses.length > 0) return capitalise(listOf(uses));
  if (stageAnywhere === APPROVAL) return "Approved; use not listed";
  if (!stageAnywhere || stageRank(stageAnywhere) === 0) return "Not known";
  return `No approval listed (reached ${describeStage(stageAnywhere).toLowerCase()})`;
}
