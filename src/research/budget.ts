import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { z } from "zod";
import type { ResearchRequest } from "../domain/request.js";
import type { Journal } from "../runs/journal.js";

/** For a whole magentic or deep run, the report's own calls included. */
export const MAX_MODEL_CALLS = 80;

export type Budget = {
  /** Aborts when the user interrupts or the time runs out. */
  signal: AbortSignal;
  tokensLeft(): number;
  /** Calls under way and calls that failed count as made. Infinite in a mode without the cap. */
  modelCallsLeft(): number;
  /** Takes a call, if `keptBack` are left after it. The same request again is free, since the journal answers it. */
  takeModelCall(request: unknown, keptBack: number): boolean;
  /** Reads the clock through the journal, so that a replay stops where the run did. */
  isOutOfTime(step: string): Promise<boolean>;
  /** Settles with `work`, or rejects once `signal` aborts: a user's tool or judge may ignore the signal. */
  within<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): void;
};

export function startBudget(
  { mode, maxTokens, maxMinutes }: ResearchRequest,
  journal: Journal,
  interrupt?: AbortSignal,
): Budget {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error("The run's time budget ran out.")), maxMinutes * 60_000);
  const signal = AbortSignal.any(interrupt ? [interrupt, deadline.signal] : [deadline.signal]);
  // Every request that waits for its turn listens to it, and Node warns at more than ten.
  setMaxListeners(0, signal);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  aborted.catch(() => {});
  const cap = mode === "magentic" || mode === "deep" ? MAX_MODEL_CALLS : Number.POSITIVE_INFINITY;
  const taken = new Set<string>();
  // A user's own judge takes no calls, and only reports them.
  const modelCallsLeft = (): number => Math.max(0, cap - Math.max(taken.size, journal.usage().modelCalls));
  return {
    signal,
    modelCallsLeft,
    takeModelCall(request, keptBack) {
      const key = createHash("sha256").update(JSON.stringify(request)).digest("hex");
      if (modelCallsLeft() > keptBack) taken.add(key);
      return taken.has(key);
    },
    tokensLeft: () => maxTokens - journal.usage().inputTokens - journal.usage().outputTokens,
    async isOutOfTime(step) {
      const perform = async (): Promise<boolean> => deadline.signal.aborted;
      const clock = await journal.record({ kind: "clock", request: step, schema: z.boolean(), perform });
      return clock.error ? true : clock.value;
    },
    async within(work) {
      signal.throwIfAborted();
      return Promise.race([aborted, work()]);
    },
    close: () => clearTimeout(timer),
  };
}
