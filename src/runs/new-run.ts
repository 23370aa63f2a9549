import { randomUUID } from "node:crypto";
import type { ResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import { noUsage } from "./journal.js";

export function newRun(request: ResearchRequest): Run {
  return {
    id: randomUUID(),
    question: request.question,
    mode: request.mode,
    status: "queued",
    stopReason: null,
    createdAt: new Date().toISOString(),
    request,
    evidence: [],
    assessment: null,
    report: null,
    searches: [],
    warnings: [],
    usage: noUsage(),
  };
}
