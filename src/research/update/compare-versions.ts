import { appraiseRecord } from "../../appraisal/appraise.js";
import { type Changes, EstimateSchema, type TrialChange } from "../../domain/changes.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Report } from "../../domain/report.js";
import type { Run } from "../../domain/run.js";
import { groupIntoStudies } from "../../evidence/studies.js";
import { compact } from "../../formats/compact.js";
import { isWork, type Succession } from "./carry-over.js";
import type { Previous } from "./previous-version.js";

type Current = Pick<Run, "evidence" | "assessment"> & { report: Report };

const isUnderConcern = ({ notices }: Evidence): boolean =>
  notices?.some(({ kind }) => kind === "expression-of-concern") ?? false;

export function compareVersions(
  previous: Previous,
  current: Current,
  { successors, carried, removed }: Succession,
): Omit<Changes, "unchecked"> {
  const { report: before, changes: earlier } = previous;
  const known = new Set([...successors.values()].map(({ id }) => id));
  const works = current.evidence.filter(isWork);
  /** The earlier works of which this is true now, and was not then. */
  const nowAre = (isSo: (record: Evidence) => boolean): string[] => {
    const were = new Set(previous.evidence.filter(isSo).map(({ id }) => successors.get(id)?.id));
    return works.filter((record) => known.has(record.id) && isSo(record) && !were.has(record.id)).map(({ id }) => id);
  };
  const retracted = nowAre((record) => record.retracted);
  const published = publishedPreprints(works, known);
  const [judgeWas, judge] = [previous, current].map(({ assessment }) => assessment?.judge);
  return {
    version: (earlier?.version ?? 1) + 1,
    firstId: earlier?.firstId ?? previous.id,
    since: previous.createdAt,
    added: works.map(({ id }) => id).filter((id) => !known.has(id) && !published.some((it) => it.evidenceId === id)),
    retracted,
    concerns: nowAre(isUnderConcern).filter((id) => !retracted.includes(id)),
    published,
    removed: removed.map(({ id, citation }) => ({ id, title: citation.title })),
    carried,
    trials: compareTrials(previous, current),
    answerWas: before.answer,
    certaintyWas: before.certainty,
    pooledWas: before.analyses[0] ? EstimateSchema.parse(before.analyses[0]) : null,
    ...(judgeWas !== judge && { judgeWas }),
    ...compareCandidates(before, current.report),
  };
}

/** The first journal paper of a study that was known only as a preprint. */
function publishedPreprints(works: readonly Evidence[], known: ReadonlySet<string>): Changes["published"] {
  return groupIntoStudies(works).flatMap((records) => {
    const papers = records.filter(({ registration }) => !registration);
    const preprints = papers.filter((record) => appraiseRecord(record).preprint);
    const reviewed = papers.filter((record) => !preprints.includes(record));
    const [preprint, paper] = [preprints.find(({ id }) => known.has(id)), reviewed[0]];
    return preprint && paper && !reviewed.some(({ id }) => known.has(id))
      ? [{ evidenceId: paper.id, preprintId: preprint.id }]
      : [];
  });
}

function compareTrials(previous: Previous, current: Current): TrialChange[] {
  const hasPosted = ({ evidence }: Pick<Run, "evidence">, nctId: string): boolean =>
    evidence.some(({ citation, registration }) => citation.nctId === nctId && registration?.hasResults);
  return current.report.trials.flatMap(({ nctId, status, results }): TrialChange[] => {
    const was = previous.report.trials.find((row) => row.nctId === nctId);
    if (!was) return [];
    const isNewlyPosted = hasPosted(current, nctId) && !hasPosted(previous, nctId);
    const isNewlyPublished = results === "published" && was.results !== "published";
    const reported = isNewlyPublished ? "published" : isNewlyPosted ? "posted" : undefined;
    // That a look-up failed, then or now, is no news of the trial.
    const hasMoved = results !== was.results && (results === "none-found" || was.results === "published");
    return reported || hasMoved || status !== was.status
      ? [compact({ nctId, status, statusWas: was.status, results, resultsWas: was.results, reported })]
      : [];
  });
}

function compareCandidates(
  { candidates: before }: Report,
  { candidates }: Report,
): Pick<Changes, "candidates" | "leaderWas"> {
  if (!before || !candidates) return {};
  const moved = candidates.flatMap(({ drug, outcome }) => {
    const outcomeWas = before.find((candidate) => candidate.drug === drug)?.outcome ?? null;
    return outcome === outcomeWas ? [] : [{ drug, outcome, outcomeWas }];
  });
  return { candidates: moved, ...(before[0]?.drug !== candidates[0]?.drug && { leaderWas: before[0]?.drug }) };
}
