import { type Sandbox, SandboxResultSchema } from "../domain/sandbox.js";
import type { Journal } from "../runs/journal.js";
import type { Budget } from "./budget.js";

/** The sandbox as one run sees it: journalled, and held to the run's time. */
export function recordedSandbox(sandbox: Sandbox, journal: Journal, budget: Budget): Sandbox {
  return {
    name: sandbox.name,
    async run(job) {
      const result = await journal.record({
        kind: "sandbox",
        // Without the back end's name, so that a run made with Modal replays where there is none.
        request: [job.code, job.table],
        schema: SandboxResultSchema,
        perform: async () =>
          SandboxResultSchema.parse(await budget.within(() => sandbox.run(job, { signal: budget.signal }))),
      });
      if (result.error) throw result.error;
      return result.value;
    },
  };
}
