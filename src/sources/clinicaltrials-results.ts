import { z } from "zod";
import { type PostedResults, postedLines } from "../domain/posted-results.js";
import { compact } from "../formats/compact.js";
import { readAdverseEvents } from "./clinicaltrials-results-harms.js";
import { readOutcomes } from "./clinicaltrials-results-outcomes.js";

export const RESULT_FIELDS = ["resultsSection.outcomeMeasuresModule", "resultsSection.adverseEventsModule"];

const StudySchema = z.object({
  resultsSection: z.object({
    outcomeMeasuresModule: z.unknown().optional(),
    adverseEventsModule: z.unknown().optional(),
  }),
});

/** Undefined for a study that has posted no figures. */
export function readPostedResults(study: unknown): PostedResults | undefined {
  const posted = StudySchema.safeParse(study).data?.resultsSection;
  if (!posted) return undefined;
  const results = { ...readOutcomes(posted.outcomeMeasuresModule), ...readAdverseEvents(posted.adverseEventsModule) };
  return results.outcomes.length + results.adverseEvents.length > 0 ? compact(results) : undefined;
}

/** Lines that can each be quoted alone, and hold no figure but the registry's own. */
export function describePostedResults(results: PostedResults): string {
  return postedLines(results).join("\n");
}
