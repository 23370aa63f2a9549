import type { Understanding } from "../../domain/concepts.js";
import type { Run } from "../../domain/run.js";
import type { EarlierVersion } from "../context.js";
import type { Mode } from "../mode.js";
import { carryOver, fillGaps, type Succession } from "./carry-over.js";
import { compareVersions } from "./compare-versions.js";
import { type Previous, readPrevious } from "./previous-version.js";
import { describeUnchecked, notingFailures } from "./unchecked.js";

/** Conducts one run as a new version of an earlier one. `loadPrevious` is not called if the journal has that version. */
export function updatingMode(mode: Mode, loadPrevious: () => Promise<Run>): Mode {
  const failed = new Set<string>();
  let previous: Previous | undefined;
  let succession: Succession | undefined;

  /** A model reads a question differently each time, which would pass for a change in the evidence. */
  function asBefore(today: Understanding): Understanding {
    const before = previous?.report.understanding;
    return before && (before.planner !== "rules" || today.planner !== "rules") ? before : today;
  }

  return {
    async gather(understanding, context, keep) {
      const version = await readPrevious(context.journal, loadPrevious);
      previous = version;
      const earlier: EarlierVersion = {
        landscape: version.repurposing,
        fillGaps: (found) => fillGaps(version, found),
        async carryOver(found, question, inner) {
          inner.emit({ type: "analyzing" }, "Checking the earlier version's papers and trials again");
          const { successors, carried, removed, ...gathered } = await carryOver(version, found, question, inner);
          succession = { successors, carried, removed };
          return gathered;
        },
      };
      const journal = notingFailures(context.journal, failed, version.repurposing);
      return mode.gather(asBefore(understanding), { ...context, journal, earlier }, keep);
    },
    async write(run, understanding, context) {
      const written = await mode.write(run, asBefore(understanding), context);
      if (!previous || !succession || run.stopReason === "interrupted") return written;
      const sources = context.tools.map(({ name }) => name);
      const changes = compareVersions(previous, { ...run, ...written }, succession);
      return { ...written, changes: { ...changes, unchecked: describeUnchecked(run, sources, failed) } };
    },
  };
}
