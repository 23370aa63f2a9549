import { z } from "zod";
import { AnalysisSchema } from "../domain/analysis.js";
import { PoolSchema } from "../domain/pool.js";
import { type Report, ReportSchema } from "../domain/report.js";
import { isUnfinished, type Run, RunSchema } from "../domain/run.js";
import { TrialRowSchema } from "../domain/trial-report.js";
import { renderMarkdown } from "../report/markdown.js";
import { countOf } from "../text/phrases.js";
import { ReferenceSchema, toReference } from "./records.js";
import { MAX_WAIT_SECONDS, type Reply } from "./tool.js";

const FindingsSchema = z.object({
  answer: ReportSchema.shape.answer.describe(
    "uncertain: the studies conflict or are weak. insufficient: none addresses it. null: an open question",
  ),
  ...ReportSchema.pick({ certainty: true, summary: true }).shape,
  missingTrials: z
    .array(TrialRowSchema.omit({ results: true, paper: true }))
    .describe("Registered, over a year past completion, and with no results found"),
  trialSummary: ReportSchema.shape.trialSummary.describe("Unless `listing` is complete, more trials may be missing"),
  claims: ReportSchema.shape.claims.describe("Code checked each quote and number against its source"),
  rejectedClaims: z.number().describe("How many claims failed that check and were left out"),
  analyses: z.array(AnalysisSchema.extend(PoolSchema.pick({ outcome: true, role: true, exploratory: true }).shape)),
  references: z.array(ReferenceSchema).describe("The records that the claims quote"),
  retracted: z.array(ReferenceSchema).describe("Found, and set aside"),
  markdown: z.string().describe("The whole report"),
});

export const RunResultSchema = z.object({
  ...RunSchema.pick({ id: true, question: true, mode: true, status: true, stopReason: true, warnings: true }).shape,
  done: z.boolean().describe("While false there is no answer: call get_research with the id"),
  progress: z.object({ step: z.string().optional(), searches: z.number(), records: z.number() }),
  ...FindingsSchema.partial().shape,
});

/** A judge's view in mid-run is left out: it has not been through the checks, and would be taken for the answer. */
export function toRunResult(run: Run, step?: string): Reply<z.input<typeof RunResultSchema>> {
  const progress = { step, searches: run.searches.length, records: run.evidence.length };
  const state = { ...run, done: !isUnfinished(run), progress };
  const heading = `Run ${run.id} is ${run.status}.`;
  if (!state.done) {
    const lines = [
      `${heading} ${countOf(progress.records, "record")} from ${countOf(progress.searches, "search", "searches")} so far.`,
      ...(step ? [`Latest step: ${step}`] : []),
      ...run.warnings.map((warning) => `Warning: ${warning}`),
      `There is no answer yet. Call get_research with this id, and wait_seconds up to ${MAX_WAIT_SECONDS}.`,
    ];
    return { data: state, text: lines.join("\n") };
  }
  const markdown = renderMarkdown(run);
  const partial = run.report && run.status !== "complete" ? " Its report rests on an unfinished search." : "";
  return {
    data: { ...state, ...(run.report && { ...findingsOf(run, run.report), markdown }) },
    text: `${heading}${partial}\n\n${markdown}`,
    isError: run.status === "failed",
  };
}

function findingsOf({ evidence }: Run, report: Report): Omit<z.input<typeof FindingsSchema>, "markdown"> {
  const references = (ids: string[]) => evidence.filter(({ id }) => ids.includes(id)).map(toReference);
  const { answer, certainty, summary, claims, analyses } = report;
  return {
    answer,
    certainty,
    summary,
    missingTrials: report.trials.filter(({ results }) => results === "none-found"),
    trialSummary: report.trialSummary,
    claims,
    rejectedClaims: report.rejectedClaims.length,
    analyses,
    references: references(claims.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId))),
    retracted: references(report.retracted),
  };
}
