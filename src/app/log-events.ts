import type { Logger } from "pino";
import type { ResearchEvent } from "../domain/events.js";
import type { SearchRecord } from "../domain/search.js";

export function logEvent(log: Logger, event: ResearchEvent): void {
  const { type, runId, message } = event;
  log[type === "error" ? "error" : "info"]({ runId, type }, message);
  if (event.type === "search_complete") logSearches(log.child({ runId }), event.searches);
  if (event.type === "judge_complete") {
    for (const fallback of event.assessment.fallbacks ?? []) log.debug({ runId, ...fallback }, "fallback");
  }
}

export function logSearches(log: Logger, searches: readonly SearchRecord[]): void {
  for (const search of searches) log[search.error === undefined ? "debug" : "warn"](search, "search");
}
