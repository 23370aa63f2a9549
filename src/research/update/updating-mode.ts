import type { Run } from "../../domain/run.js";
import type { Mode } from "../mode.js";

/** Conducts a run as a new version of an earlier one. */
export function updatingMode(mode: Mode, _loadPrevious: () => Promise<Run>): Mode {
  return mode;
}
