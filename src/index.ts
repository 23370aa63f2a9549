export * from "./agents/index.js";
export { extractCounts } from "./analysis/extract-counts.js";
export type { RunBundle } from "./app/bundle-run.js";
export {
  createDeepCritical,
  type DeepCritical,
  type DeepCriticalOptions,
  type ResearchOptions,
  type SourceSearchOptions,
  type SourceSearchResult,
} from "./app/deep-critical.js";
export { getEmbeddingService } from "./app/embeddings.js";
export { exportRun, type RunExport, type RunFormat } from "./app/export-run.js";
export type { JudgeChoice } from "./app/judge-choice.js";
export { ClinicalTrialsTool, EuropePmcTool, OpenAlexTool, PubMedTool, WebSearchTool } from "./app/live-tools.js";
export { checkMagenticRequirements } from "./app/magentic-requirements.js";
export { type MetaCsvOptions, metaAnalyseCsv } from "./app/meta.js";
export { HFInferenceJudgeHandler, ModelJudgeHandler } from "./app/model-judges.js";
export type { Replay } from "./app/replay.js";
export { appraise } from "./appraisal/appraise.js";
export {
  type AbsoluteEffect,
  type Analysis,
  type MetaOptions,
  MetaOptionsSchema,
  type MetaResult,
  MetaResultSchema,
  type StudyInput,
  StudyInputSchema,
} from "./domain/analysis.js";
export type { CitationTool } from "./domain/citations.js";
export type { Concepts, SearchConcepts, Understanding } from "./domain/concepts.js";
export type { EmbeddingService, EmbedOptions } from "./domain/embeddings.js";
export {
  ConfigurationError,
  DeepCriticalError,
  InputError,
  JudgeError,
  RateLimitError,
  SearchError,
} from "./domain/errors.js";
export type { ResearchEvent } from "./domain/events.js";
export { type Citation, type Evidence, EvidenceSchema } from "./domain/evidence.js";
export type { Answer, JudgeAssessment, JudgeHandler, JudgeOptions } from "./domain/judge.js";
export type { Claim, Design, Report } from "./domain/report.js";
export type { Run, RunSummary } from "./domain/run.js";
export type { SearchDetails, SearchOptions, SearchRecord, SearchTool } from "./domain/search.js";
export { BuiltinJudgeHandler } from "./judges/builtin/builtin-judge.js";
export { MockJudgeHandler, type ScriptedAssessment } from "./judges/mock-judge.js";
export type { ImportedFile, ImportOptions, LibrarySearchOptions, ListOptions, Removal } from "./library/library.js";
export type { ModelConfig } from "./models/create-model.js";
export { type ForestOptions, forestSvg } from "./plots/forest-svg.js";
export { forestText } from "./plots/forest-text.js";
export { funnelSvg } from "./plots/funnel-svg.js";
export type { PlotOptions } from "./plots/svg.js";
export { renderMarkdown } from "./report/markdown.js";
export { verifyClaim } from "./report/verify/verify-claim.js";
export { absoluteEffect } from "./stats/absolute-effect.js";
export { describeResult } from "./stats/describe.js";
export { metaAnalyse } from "./stats/meta-analyse.js";
