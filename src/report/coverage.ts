import { yearOf } from "../domain/evidence.js";
import type { Answer } from "../domain/judge.js";
import type { Claim, Report } from "../domain/report.js";
import type { Run } from "../domain/run.js";
import { sourceInProse } from "../domain/source-names.js";
import { isWebPage, WEB_SOURCE } from "../domain/web-page.js";
import { isTrialEvidence, type Weighing } from "../judges/builtin/weigh.js";
import { countOf, formatCount, listOf } from "../text/phrases.js";
import { STOP_REASONS } from "./wording.js";

const DATED_AFTER_YEARS = 5;

/** A source's searches overlap, so its hits are those of its largest. Sources overlap too, by an unknown amount. */
export function measureCoverage({ evidence, searches }: Run): Report["coverage"] {
  const largest = new Map<string, number>();
  const read = evidence.filter((record) => !isWebPage(record)).length;
  for (const { source, total, returned } of searches.filter(({ source }) => source !== WEB_SOURCE))
    largest.set(source, Math.max(largest.get(source) ?? 0, total ?? returned));
  const hits = [...largest.values()].reduce((sum, total) => sum + total, 0);
  const known = searches.some(({ total }) => total !== null);
  return { read, hits: known ? Math.max(hits, read) : null };
}

export function describeCoverage({ read, hits }: Report["coverage"]): string {
  if (read === 0) return "The searches returned nothing to read, which does not show that no evidence exists.";
  const amount = hits === null ? countOf(read, "record") : `${formatCount(read)} of ${countOf(hits, "hit")}`;
  return `Read ${amount}; not a systematic review.`;
}

function describeRetractionCheck(
  { retractionCheck, request, evidence }: Run,
  { studies }: Weighing,
  claims: readonly Claim[],
): string | undefined {
  const used = new Set([
    ...studies.filter(({ weight }) => weight > 0).map(({ record }) => record.id),
    ...claims.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId)),
  ]);
  const papers = evidence.filter(({ id, registration }) => used.has(id) && !registration);
  const unchecked = papers.filter(({ id }) => !retractionCheck?.checked.includes(id));
  if (unchecked.length === 0) return undefined;
  const rest = "Only the sources' own marks of retraction apply to them.";
  if (!retractionCheck)
    return `The run was ${request.offline ? "offline" : "cut short"}, so the papers were not checked for retractions against Crossref. ${rest}`;
  const which = `${formatCount(unchecked.length)} of the ${countOf(papers.length, "paper")} used`;
  return `${which} could not be checked against Crossref: no DOI, or no answer for it. ${rest}`;
}

export function describeLimits(
  run: Run,
  weighing: Weighing,
  {
    answer,
    claims,
    writer,
    builtinAnswer,
    understanding,
  }: Pick<Report, "answer" | "writer" | "understanding"> & { claims: readonly Claim[]; builtinAnswer: Answer },
): string[] {
  const { searches, stopReason, request } = run;
  const counted = weighing.studies.filter(({ weight }) => weight > 0);
  const sources = [...new Set(searches.map(({ source }) => source))];
  const down = sources.filter((name) => searches.every(({ source, error }) => source !== name || error));
  const designs = new Set(counted.map(({ appraisal }) => appraisal.design));
  const newest = Math.max(0, ...counted.map(({ record }) => yearOf(record) ?? 0));
  return [
    stopReason && stopReason !== "sufficient" && stopReason !== "no-new-evidence" && STOP_REASONS[stopReason],
    down.length > 0 && `Studies may be missing, since ${listOf(down.map(sourceInProse))} could not be searched.`,
    sources.join() === "library" && "Only the local library was searched: newer studies may be missing.",
    sources.join() === WEB_SOURCE && "Only the web was searched, and web pages never count as evidence.",
    describeRetractionCheck(run, weighing, claims),
    request.since && `Papers from before ${request.since} were left out.`,
    newest > 0 &&
      Number.parseInt(run.createdAt, 10) - newest > DATED_AFTER_YEARS &&
      `The newest dated study that was counted is from ${newest}.`,
    counted.length > 0 &&
      answer !== null &&
      ![...designs].some(isTrialEvidence) &&
      "No randomised trial or systematic review answered the question. Other designs are open to confounding.",
    counted.length > 1 &&
      ["benefit", "decrease"].includes(understanding.asks) &&
      understanding.condition.length === 0 &&
      "The question names no disease or group, so studies of different patients were weighed together. Name one for a sharper answer.",
    weighing.studies.some(({ setAside }) => setAside === "in-review") &&
      "Trials from before the counted review's search were taken to be in it, and only later ones were added.",
    counted.filter(({ appraisal }) => appraisal.design === "rct").length > 1 &&
      "Papers on the same trial may be counted as separate trials if they do not give its registry number.",
    answer !== builtinAnswer &&
      builtinAnswer !== null &&
      `The built-in judge read the same studies as "${builtinAnswer}". The table of studies shows its reading.`,
    run.evidence.length > 0 &&
      (counted.some(({ record }) => record.passages?.length || run.fullTexts?.[record.id])
        ? "Abstracts were read, and passages of some full texts."
        : "Only abstracts were read."),
    run.evidence.length > 0 &&
      (writer === "builtin"
        ? "Rules, not a person, sorted the studies and chose their sentences. Read the quotes before you rely on the answer."
        : `${writer} worded the findings. Code checked their quotes, numbers and direction, but not every shade of meaning.`),
  ].filter((limit) => typeof limit === "string");
}
