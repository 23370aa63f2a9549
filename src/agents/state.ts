import { AsyncLocalStorage } from "node:async_hooks";
import type { Understanding } from "../domain/concepts.js";
import { DeepCriticalError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import type { Run, StopReason } from "../domain/run.js";
import type { TeamLog } from "../domain/team.js";
import type { Briefing } from "../prompts/agents.js";
import type { RunContext } from "../research/context.js";
import type { Keep } from "../research/mode.js";
import { type Findings, NO_FINDINGS } from "../research/search-loop.js";

const MAX_ROUNDS = 10;
// The last judgements, the trials' figures, the draft and its repair come after the team has stopped.
const CALLS_KEPT_BACK = 12;
const TOKEN_SHARE_KEPT_BACK = 0.35;

/** All that one run's agents share. The agents themselves hold nothing, so any number of runs can use them at once. */
export class TeamState {
  round = 1;
  findings: Findings & Pick<Run, "fullTexts"> = NO_FINDINGS;
  /** The papers that the user left out, as found so far: a later copy may lack the PMID. */
  excluded: Evidence[] = [];
  /** Set by the reporter. */
  ending?: StopReason;
  /** Whether the searcher's latest search found nothing new. */
  isSearchedOut = false;
  readonly log: TeamLog = { ledger: { facts: [], openQuestions: [], plan: [] }, rounds: [], resets: 0, hypotheses: [] };
  /** Analyses made and answers of users' tools. One that is already here is no progress. */
  readonly results = new Set<string>();
  readonly maxRounds: number;
  #judged?: string;

  constructor(
    readonly understanding: Understanding,
    readonly context: RunContext,
    readonly keep: Keep,
  ) {
    this.maxRounds = Math.min(MAX_ROUNDS, context.request.maxRounds);
  }

  get #evidenceMark(): string {
    return this.findings.evidence
      .map(({ id, content }) => `${id} ${content.length}`)
      .sort()
      .join();
  }

  get isJudged(): boolean {
    return this.#judged === this.#evidenceMark;
  }

  markJudged(): void {
    this.#judged = this.#evidenceMark;
  }

  /** Changes whenever the team learns something. The models' own opinion of that is not asked. */
  get progressMark(): string {
    return [this.#evidenceMark, this.isJudged, this.log.hypotheses.length, this.results.size].join();
  }

  /** The run's context with this round's branch of the journal, so that what failed before can be tried again. */
  get roundContext(): RunContext {
    return { ...this.context, journal: this.context.journal.branch(`round-${this.round}`) };
  }

  /** Which budget has only the report's part left, if one has. */
  get spent(): "model calls" | "tokens" | undefined {
    const { budget, request } = this.context;
    if (budget.modelCallsLeft() <= CALLS_KEPT_BACK) return "model calls";
    return budget.tokensLeft() < request.maxTokens * TOKEN_SHARE_KEPT_BACK ? "tokens" : undefined;
  }

  get briefing(): Briefing {
    const { round, maxRounds, isJudged, log, findings, context } = this;
    const sources = context.tools.map(({ name }) => name);
    return { ...findings, question: context.request.question, round, maxRounds, sources, isJudged, log };
  }

  /** Throws, in words for the model, if it made the id up. */
  find(id: string): Evidence {
    const record = this.findings.evidence.find((known) => known.id === id);
    if (!record) throw new DeepCriticalError("No record has that id. Use the id of a <record> tag.");
    return record;
  }

  warn(warning: string): void {
    this.findings = { ...this.findings, warnings: [...new Set([...this.findings.warnings, warning])] };
  }

  save(): Promise<void> {
    // An assessment is kept once, when it is made.
    const { assessment: _, ...findings } = this.findings;
    return this.keep({ ...findings, team: structuredClone(this.log) });
  }
}

const storage = new AsyncLocalStorage<TeamState>();

export const withTeam = <Result>(state: TeamState, work: () => Promise<Result>): Promise<Result> =>
  storage.run(state, work);

export function currentTeam(): TeamState {
  const state = storage.getStore();
  if (!state)
    throw new DeepCriticalError("An agent works only inside a run. Pass it to createDeepCritical({ agents }).");
  return state;
}
