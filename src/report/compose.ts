import type { Pooling } from "../analysis/pool/pool-trials.js";
import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { Answer } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import type { Claim, Finding, Report, StudyRow } from "../domain/report.js";
import type { Run } from "../domain/run.js";
import { describeAnswer, describeBasis } from "../judges/builtin/describe.js";
import { focusOn } from "../judges/builtin/focus.js";
import type { Question } from "../judges/builtin/question.js";
import { readRegistration } from "../judges/builtin/read-registration.js";
import { readSentence } from "../judges/builtin/read-sentence.js";
import type { WeighedStudy, Weighing } from "../judges/builtin/weigh.js";
import type { Fallback } from "../models/first-answer.js";
import { describeCoverage, describeLimits, measureCoverage } from "./coverage.js";
import { describeDrugs, describeHarms, describeQuoted } from "./describe-open.js";
import { describeExploratory } from "./describe-pool.js";
import { describeDissent } from "./dissent.js";
import { draftFindings } from "./draft.js";
import { reportOutcomes } from "./outcomes/report-outcomes.js";
import { ownFindings, shownStance } from "./own-findings.js";
import { rateAnswer } from "./rating.js";
import { compareOutcomes } from "./registered-outcomes.js";
import { reportTrials } from "./trials.js";
import { EXCLUSIONS, SET_ASIDE } from "./wording.js";

type Body = { answer: Answer; claims: Finding[]; summary: Claim | null; writer: string };

/**
 * Writes the report. The judge's answer is given only if a finding that passed the checks supports it; otherwise the
 * built-in judge's answer and findings stand, with a warning. A pool that gives the answer overrules any judge.
 */
export async function composeReport(
  run: Run,
  understanding: Understanding,
  { weighing, pooling }: { weighing: Weighing; pooling: Pooling },
  models: readonly Model[],
): Promise<{ report: Report; warnings: string[]; fallbacks: Fallback[] }> {
  const { evidence, assessment } = run;
  const question = { ...understanding, text: run.question, importantEffect: run.request.importantEffect };
  const own = ownBody(weighing, question);
  const judged = assessment && assessment.judge !== "builtin" ? assessment.answer : own.answer;
  const isComputed = restsOnFigures(weighing);
  const answer = isComputed ? own.answer : judged;

  const draft = await draftFindings({ question: run.question, understanding, answer, evidence }, models);
  const proposed = draft.writer
    ? { ...draft, answer, writer: draft.writer }
    : answer === own.answer
      ? own
      : { ...own, answer };
  // A model that finds nothing to the point rightly drafts nothing.
  const abstained = answer === "insufficient" && draft.rejectedClaims.length === 0;
  const objection =
    abstained || proposed === own || (isComputed && proposed.claims.length > 0)
      ? undefined
      : objectionTo(proposed, evidence, question);
  // Only code speaks for computed figures.
  const body = objection ? own : isComputed ? { ...proposed, summary: null } : proposed;
  const warnings = objection ? [`${objection}, so the built-in judge's answer and findings are shown.`] : [];
  if (judged !== answer)
    warnings.push(
      `The judge, ${assessment?.judge}, answered "${judged}". The answer shown follows the pooled figures instead.`,
    );

  const coverage = measureCoverage(run);
  const agreed = body.answer === weighing.answer;
  const trials = reportTrials(run, understanding);
  const missing = trials.trialSummary?.overdue;
  const rating = rateAnswer(body.answer, weighing, question, { missing });
  const outcomes = reportOutcomes(weighing, question, { missing });
  const summary = [
    describeAnswer(body.answer, question, agreed ? weighing.doubt : undefined),
    (agrees(body.summary, body.answer, evidence, question) && body.summary?.text) ||
      (agreed && (body.answer === null ? describeQuoted(weighing, body.claims) : describeBasis(weighing))),
    !isDefinite(body.answer) && describeHarms(outcomes.harms, question),
    body.answer === null && describeDrugs(weighing, question),
    describeExploratory(pooling.analyses, evidence),
    agreed && describeDissent(weighing),
    describeCoverage(coverage),
  ];
  const report: Report = {
    answer: body.answer,
    certainty: rating?.certainty ?? null,
    rating,
    summary: summary.filter(Boolean).join(" "),
    claims: withSummary(body, evidence, question),
    rejectedClaims: draft.rejectedClaims,
    ...trials,
    registeredOutcomes: compareOutcomes(weighing, new Map(Object.entries(run.fullTexts ?? {}))),
    ...outcomes,
    ...pooling,
    understanding,
    coverage,
    studies: weighing.studies.map(toRow),
    retracted: evidence.filter(({ retracted }) => retracted).map(({ id }) => id),
    limits: describeLimits(run, weighing, { ...body, builtinAnswer: own.answer, understanding }),
    writer: body.writer,
  };
  return { report, warnings, fallbacks: draft.fallbacks };
}

const restsOnFigures = ({ pool, doubt }: Weighing): boolean => pool !== undefined || doubt === "incomplete";

function ownBody(weighing: Weighing, question: Question): Body {
  const claims = ownFindings(weighing, question);
  const shown =
    claims.length > 0 &&
    (!isDefinite(weighing.answer) ||
      weighing.studies.some((study) => study.stance === weighing.answer && cites(claims, study)));
  return {
    answer: shown || restsOnFigures(weighing) ? weighing.answer : "insufficient",
    claims,
    summary: null,
    writer: "builtin",
  };
}

const cites = (claims: readonly Claim[], { record }: WeighedStudy): boolean =>
  claims.some(({ support }) => support.some(({ evidenceId }) => evidenceId === record.id));

const isDefinite = (answer: Answer): boolean => answer !== null && answer !== "uncertain" && answer !== "insufficient";

/** False if every quote that code can read says something else than the answer. */
function agrees(claim: Claim | null, answer: Answer, evidence: readonly Evidence[], question: Question): boolean {
  if (!claim) return false;
  const stances = claim.support.flatMap(({ evidenceId, quote }) => {
    const source = evidence.find(({ id }) => id === evidenceId);
    if (source?.registration) return readRegistration(source, question).stance ?? [];
    return source ? readSentence(quote, focusOn(source, question)).map(({ stance }) => stance) : [];
  });
  return !isDefinite(answer) || stances.length === 0 || stances.some((stance) => stance === answer);
}

function objectionTo(
  { answer, claims, writer }: Body,
  evidence: readonly Evidence[],
  question: Question,
): string | undefined {
  const drafted = writer !== "builtin";
  if (drafted && claims.length === 0) return `No claim that ${writer} drafted passed the checks`;
  if (answer === null && question.kind !== "open") return "The judge gave no answer";
  const supports = (claim: Finding): boolean =>
    !isDefinite(answer) || (claim.stance === answer && agrees(claim, answer, evidence, question));
  if (answer === "insufficient" || claims.some(supports)) return undefined;
  return `No checked finding supports the judge's answer${answer ? `, "${answer}"` : ""}`;
}

/** A model's summary is a claim like any other, so its quotes are shown too. */
function withSummary({ claims, summary, answer }: Body, evidence: readonly Evidence[], question: Question): Finding[] {
  if (!summary || !agrees(summary, answer, evidence, question)) return claims;
  // Not every inconclusive finding is printed.
  const printed = claims.filter(({ stance }) => stance !== "uncertain" || !isDefinite(answer));
  const quoted = new Set(printed.flatMap(({ support }) => support.map(({ quote }) => quote)));
  return summary.support.every(({ quote }) => quoted.has(quote)) ? claims : [...claims, summary];
}

function toRow(study: WeighedStudy): StudyRow {
  const { records, appraisal, weight, excluded, setAside } = study;
  return {
    evidenceIds: records.map(({ id }) => id),
    design: appraisal.design,
    participants: appraisal.participants,
    stance: shownStance(study) ?? null,
    counted: weight > 0,
    note: excluded ? EXCLUSIONS[excluded] : setAside && SET_ASIDE[setAside],
  };
}
