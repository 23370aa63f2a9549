import { z } from "zod";
import type { ResearchRequest } from "../domain/request.js";
import type { Journal } from "../runs/journal.js";

export type Budget = {
  /** Aborts when the user interrupts or the time runs out. */
  signal: AbortSignal;
  tokensLeft(): number;
  /** Reads the clock through the journal, so that a replay stops where the run did. */
  isOutOfTime(step: string): Promise<boolean>;
  /** Settles with `work`, or rejects once `signal` aborts: a user's tool or judge may ignore the signal. */
  within<Result>(work: () => Promise<Result>): Promise<Result>;
  close(): void;
};

export function startBudget(
  { maxTokens, maxMinutes }: ResearchRequest,
  journal: Journal,
  interrupt?: AbortSignal,
): Budget {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error("The run's time budget ran out.")), maxMinutes * 60_000);
  const signal = AbortSignal.any(interrupt ? [interrupt, deadline.signal] : [deadline.signal]);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  aborted.catch(() => {});
  return {
    signal,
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
