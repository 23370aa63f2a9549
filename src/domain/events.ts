import type { Analysis } from "./analysis.js";
import type { JudgeAssessment } from "./judge.js";
import type { StopReason } from "./run.js";
import type { SearchRecord } from "./search.js";

export type Progress =
  | { type: "started" }
  | { type: "searching"; round: number; sources: string[] }
  | { type: "search_complete"; round: number; searches: SearchRecord[]; evidenceCount: number }
  | { type: "judging"; round: number }
  | { type: "judge_complete"; round: number; assessment: JudgeAssessment }
  | { type: "looping"; round: number }
  | { type: "hypothesizing" }
  | { type: "analyzing" }
  | { type: "analysis_complete"; analyses: Analysis[] }
  | { type: "synthesizing" }
  | { type: "complete"; stopReason: StopReason }
  | { type: "error" };

/** `message` is one plain line for a person. A run's last event is `complete` or `error`. */
export type ResearchEvent = Progress & { runId: string; message: string };

/** A run's events are numbered from 1. */
export type NumberedEvent = { id: number; event: ResearchEvent };

export const isLastEvent = ({ type }: ResearchEvent): boolean => type === "complete" || type === "error";
