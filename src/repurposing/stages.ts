import { capitalise } from "../text/phrases.js";

export const APPROVAL = "APPROVAL";
const ORDER = "EARLY_PHASE_1 PHASE_1 PHASE_1_2 PHASE_2 PHASE_2_3 PHASE_3 PREAPPROVAL PHASE_4 APPROVAL".split(" ");

/** 0 for a stage that is unknown, or that comes before any trial. */
export const stageRank = (stage?: string): number => ORDER.indexOf(stage ?? "") + 1;

export const furthest = (stages: readonly (string | undefined)[]): string | undefined =>
  stages.filter(Boolean).sort((a, b) => stageRank(b) - stageRank(a))[0];

export function describeStage(stage: string): string {
  if (stage === APPROVAL) return "Approved";
  if (stage === "UNKNOWN") return "Phase not given";
  return capitalise(
    stage
      .toLowerCase()
      .replace(/(\d)_(\d)/, "$1/$2")
      .replaceAll("_", " "),
  );
}

/** A drug that is on the market can be tried at once; one in development may be out of reach. */
export function availability(stageAnywhere?: string): number {
  return stageAnywhere === APPROVAL ? 1 : 0.5 + stageRank(stageAnywhere) / 30;
}
