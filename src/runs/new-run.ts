import { randomUUID } from "node:crypto";
import type { ResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import { noUsage } from "./journal.js";

export function newRun(request: ResearchRequest, origin: Pick<Run, "setup" | "previousId" | "demo"> = {}): Run {
  return {
    id: randomUUID(),
    question: request.question,
    mode: request.mode,
    status: "queued",
    stopReason: null,
    createdAt: new Date().toISOString(),
    request,
    ...origin,
    evidence: [],
    assessment: null,
    report: null,
    searches: [],
    warnings: origin.setup?.warnings ?? [],
    usage: noUsage(),
  };
}

/** The run as it stood before its first step. */
export function startedAfresh({ id, createdAt, request, setup, previousId, demo }: Run): Run {
  return { ...newRun(request, { setup, ...(previousId && { previousId }), ...(demo && { demo }) }), id, createdAt };
}
