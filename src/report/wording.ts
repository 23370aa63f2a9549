import type { StopReason } from "../domain/run.js";
import type { Exclusion } from "../judges/builtin/read-study.js";
import type { SetAside } from "../judges/builtin/select.js";
import type { Outpooled } from "../judges/builtin/weigh.js";

export const DISCLAIMER = "This report is a research aid, not medical advice.";

export const STOP_REASONS: Record<StopReason, string> = {
  sufficient: "The search stopped because there was enough evidence.",
  "no-new-evidence": "The search stopped because it found nothing new.",
  "max-rounds": "The search stopped at its limit of rounds.",
  budget: "The search stopped because its budget of time, tokens or model calls was spent.",
  stalled: "The search stopped because the team made no more progress.",
  "sources-unavailable": "No source could be reached, so nothing can be said about the evidence.",
  interrupted: "The search was interrupted. What it had found is kept.",
  error: "The run failed.",
};

export const SET_ASIDE: Record<SetAside | Outpooled, string> = {
  "smaller-review": "a review of no more patients than are pooled here",
  "not-pooled": "left out of the pool",
  "weaker-design": "a weaker design than the trials found",
  unlike: "other patients, treatment or timing than most studies",
  "older-review": "overlaps a newer or larger review",
  repeat: "a second report of a study that was counted",
  "in-review": "probably inside the review that was counted",
};

export const EXCLUSIONS: Record<Exclusion, string> = {
  retracted: "retracted",
  "off-topic": "not about this question",
  "no-results": "no results in the record",
  preclinical: "in animals or cells",
  "other-comparator": "a different comparison",
  "other-outcome": "no result on this outcome",
  surrogate: "measured a marker, and not what happens to patients",
};
