import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import type { Model, ModelCallOptions } from "../domain/model.js";
import type { Claim, Finding, RejectedClaim } from "../domain/report.js";
import { asksAboutPeople } from "../judges/builtin/read-study.js";
import { type Fallback, firstAnswer } from "../models/first-answer.js";
import { buildDraftRequest, buildRepairRequest, type DraftBrief, type DraftedClaim } from "../prompts/draft.js";
import { checkFinding } from "./check-finding.js";

export type DraftedFindings = {
  summary: Claim | null;
  claims: Finding[];
  rejectedClaims: RejectedClaim[];
  /** Undefined if no model wrote a draft. */
  writer: string | undefined;
  fallbacks: Fallback[];
};

/** A drafted claim; `reason` is set for as long as it fails its check. */
type Entry = { claim: DraftedClaim; isSummary: boolean; reason?: string };
type Failure = Entry & { reason: string };

/**
 * Has a model draft the findings, and keeps those that pass `checkFinding` against the records that it was shown.
 * Failing claims get one repair. Never throws; with no evidence it calls no model.
 */
export async function draftFindings(
  brief: DraftBrief,
  models: readonly Model[],
  options: ModelCallOptions = {},
): Promise<DraftedFindings> {
  let shown: Evidence[] = [];
  const { output, model, fallbacks } = await firstAnswer(
    brief.evidence.some(({ retracted }) => !retracted) ? models : [],
    ({ promptTokens }) => {
      const built = buildDraftRequest(brief, promptTokens);
      shown = built.shown;
      return built.request;
    },
    options,
  );
  const writer = models.find(({ name }) => name === model);
  if (!output || !writer) return { summary: null, claims: [], rejectedClaims: [], writer: undefined, fallbacks };

  const drafted = output.claims.map((claim) => check({ claim, isSummary: false }, shown));
  if (output.summary) {
    drafted.push(check({ claim: { ...output.summary, stance: null, theme: null }, isSummary: true }, shown));
  }
  const repair = await repairFailures(drafted, { ...brief, evidence: shown }, writer, options);
  const entries = repair.entries;
  const passed = entries.filter((entry) => !isFailure(entry));
  const aboutPeople = asksAboutPeople({ ...brief.understanding, text: brief.question });
  const summary = passed.find(({ isSummary }) => isSummary)?.claim;
  return {
    summary: summary ? { text: summary.text, support: summary.support } : null,
    claims: distinct(
      passed.filter(({ isSummary }) => !isSummary).map(({ claim }) => toFinding(claim, shown, aboutPeople)),
    ),
    rejectedClaims: distinct(entries.filter(isFailure).map(({ claim, reason }) => ({ text: claim.text, reason }))),
    writer: writer.name,
    fallbacks: [...fallbacks, ...repair.fallbacks],
  };
}

function isFailure(entry: Entry): entry is Failure {
  return entry.reason !== undefined;
}

function check({ claim, isSummary }: Entry, shown: readonly Evidence[]): Entry {
  const checked = checkFinding({ text: claim.text.trim(), support: claim.support }, shown);
  if ("reason" in checked) return { claim, isSummary, reason: checked.reason };
  return { claim: { ...claim, ...checked.claim }, isSummary };
}

/** One call for all failures. A claim that the repair drops or fails to mend keeps its first wording and reason. */
async function repairFailures(
  entries: Entry[],
  brief: DraftBrief,
  writer: Model,
  options: ModelCallOptions,
): Promise<{ entries: Entry[]; fallbacks: Fallback[] }> {
  const failures = entries.filter(isFailure);
  if (failures.length === 0) return { entries, fallbacks: [] };
  const evidence = recordsToRepairFrom(failures, brief.evidence);
  const { output, fallbacks } = await firstAnswer(
    [writer],
    ({ promptTokens }) => buildRepairRequest({ ...brief, evidence }, failures, promptTokens).request,
    options,
  );

  // Weak models send back the claims that passed, and leave out the index.
  const passed = new Set(entries.filter((entry) => !isFailure(entry)).map(({ claim }) => claim.text));
  const offers = (output?.claims ?? []).filter(({ index, text }) => index !== null || !passed.has(text.trim()));
  const mend = (entry: Entry): Entry => {
    if (!isFailure(entry)) return entry;
    const offer = offers.find(({ index }, position) => (index ?? position + 1) === failures.indexOf(entry) + 1);
    const repaired = offer && check({ claim: offer, isSummary: entry.isSummary }, brief.evidence);
    return repaired && !isFailure(repaired) ? repaired : entry;
  };
  return {
    entries: entries.map(mend),
    fallbacks: fallbacks.map(({ from, reason }) => ({ from, reason: `Its rejected claims got no repair. ${reason}` })),
  };
}

/** The cited records; and after them the others, if a claim cites none that exists. */
function recordsToRepairFrom(failures: readonly Failure[], shown: readonly Evidence[]): Evidence[] {
  const citedBy = failures.map(({ claim }) => sourcesOf(claim, shown));
  const rest = citedBy.some((sources) => sources.length === 0) ? shown : [];
  return [...new Set([...citedBy.flat(), ...rest])];
}

function sourcesOf({ support }: Claim, shown: readonly Evidence[]): Evidence[] {
  return shown.filter(({ id }) => support.some(({ evidenceId }) => evidenceId === id));
}

function toFinding(
  { text, support, stance, theme }: DraftedClaim,
  shown: readonly Evidence[],
  aboutPeople: boolean,
): Finding {
  const claim = { text, support };
  // Whatever the model says, a study of animals or cells takes no side on a question about people.
  const preclinical = sourcesOf(claim, shown).every((source) => isPreclinical(appraiseRecord(source)));
  if (preclinical && (aboutPeople || !stance)) return { ...claim, theme: "Mechanism" };
  if (stance) return { ...claim, stance };
  return theme ? { ...claim, theme } : claim;
}

function distinct<Item extends { text: string }>(items: Item[]): Item[] {
  return items.filter(({ text }, position) => items.findIndex((other) => other.text === text) === position);
}
