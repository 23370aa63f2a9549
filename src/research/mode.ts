import type { Understanding } from "../domain/concepts.js";
import type { Run, StopReason } from "../domain/run.js";
import type { RunContext } from "./context.js";
import type { Written } from "./write-report.js";

/** Saves what has been found so far, so that an interruption loses none of it. Warnings add to the earlier ones. */
export type Keep = (changes: Partial<Run>) => Promise<void>;

/** Modes differ in who chooses the next step. They share the tools, budget, journal, events and verifier. */
export type Mode = {
  /** Searches and judges, and ends with the checks of `completeFindings`. */
  gather(understanding: Understanding, context: RunContext, keep: Keep): Promise<StopReason>;
  /** Also called after an interruption, with no models, on whatever was kept. */
  write(run: Run, understanding: Understanding, context: RunContext): Promise<Written>;
};

/** With no source heard from, a report could only mislead. */
export const heardNothing = ({ searches }: Pick<Run, "searches">): boolean =>
  searches.length > 0 && searches.every(({ error }) => error);
