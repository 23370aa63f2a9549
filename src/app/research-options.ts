import type { ResearchEvent } from "../domain/events.js";
import type { ResearchRequest } from "../domain/request.js";
import type { JudgeChoice } from "./judge-choice.js";

export type ResearchOptions = {
  mode?: "simple" | "magentic" | "deep";
  sources?: readonly string[];
  /** Uses the library alone and no model, and opens no connection. */
  offline?: boolean;
  judge?: JudgeChoice;
  /** First year of publication. */
  since?: number;
  /** A PubMed query of one's own. */
  query?: string;
  /** PMIDs of papers that must be read. */
  include?: readonly string[];
  /** Papers to leave out, by PMID or evidence id. */
  exclude?: readonly string[];
  /** The smallest relative change in events that matters. Default: 0.2, a fifth. */
  importantEffect?: number;
  maxRounds?: number;
  maxTokens?: number;
  maxMinutes?: number;
  signal?: AbortSignal;
  onEvent?: (event: ResearchEvent) => void;
};

export type Hooks = Pick<ResearchOptions, "signal" | "onEvent">;

/** What decides a run of any mode. */
export type RunOptions = Omit<ResearchOptions, "mode" | keyof Hooks> & { mode?: ResearchRequest["mode"] };
