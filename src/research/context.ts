import type { Progress } from "../domain/events.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeHandler } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import type { NoticeSource } from "../domain/notices.js";
import type { Landscape } from "../domain/repurposing.js";
import type { ResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import type { Sandbox } from "../domain/sandbox.js";
import type { SearchTool } from "../domain/search.js";
import type { Question } from "../judges/builtin/question.js";
import type { Journal } from "../runs/journal.js";
import type { Budget } from "./budget.js";
import type { RelevanceOrder } from "./relevance.js";

export type Gathered = Pick<Run, "evidence" | "searches" | "warnings" | "trialCheck" | "fullTexts">;

/** The version that a run updates. */
export type EarlierVersion = {
  landscape?: Landscape;
  /** What was found, with the earlier records of each source whose search has failed. */
  fillGaps(found: Pick<Gathered, "evidence" | "searches">): Evidence[];
  /** Adds all its papers and trials. A mode calls it once, before the retraction check and the last judgement. */
  carryOver(found: Gathered, question: Question, context: RunContext): Promise<Gathered>;
};

/** What a mode works with. Its models and its judge already go through the journal and the budget. */
export type RunContext = {
  request: ResearchRequest;
  tools: readonly SearchTool[];
  /** Absent in an offline run. */
  notices?: NoticeSource;
  /** False for a stored run that began without the early look-up of retractions, whose journal must still answer it. */
  earlyNotices?: boolean;
  models: readonly Model[];
  /** Absent where there is no model to write code. */
  sandbox?: Sandbox;
  judge: JudgeHandler;
  journal: Journal;
  budget: Budget;
  orderByRelevance: RelevanceOrder;
  /** Present in an update. */
  earlier?: EarlierVersion;
  /** The user's interruption alone. Running out of time is a failure of the call it cuts short, and is told as one. */
  signal?: AbortSignal;
  emit(progress: Progress, message: string): void;
};
