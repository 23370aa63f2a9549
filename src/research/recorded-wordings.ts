import { z } from "zod";
import type { Evidence } from "../domain/evidence.js";
import type { SearchTool } from "../domain/search.js";
import { hashOf, type Journal } from "../runs/journal.js";
import type { JournalEntry } from "../runs/journal-entry.js";

/** A tool's methods that answer at once, from its own code. A replay has no such code, so their answers are kept. */
export const WORDING_METHODS: readonly string[] = ["toQuery", "toTrialQuery", "canFollow"];
const FETCHING_METHODS = ["search", "fetchByPmid", "fetchWithResults", "fetchFullText", "fetchCitations"];

const KIND = "wordings";
const WordingsSchema = z.record(z.string(), z.unknown());

type Method = (...given: unknown[]) => unknown;
const methodOf = (tool: SearchTool, name: string): Method => Reflect.get(tool, name);

export const methodsOf = (tool: SearchTool): string[] =>
  [...FETCHING_METHODS, ...WORDING_METHODS].filter((name) => typeof methodOf(tool, name) === "function");

export const wordingKey = (tool: string, method: string, asked: unknown): string =>
  `${tool}/${method}/${hashOf(method === "canFollow" ? (asked as Evidence).id : asked)}`;

export function toolFrom(name: string, methods: readonly string[], make: (method: string) => Method): SearchTool {
  return { name, ...Object.fromEntries(methods.map((method) => [method, make(method)])) } as SearchTool;
}

/** The tools as one run sees them, and a call that saves how they have worded its queries. */
export function withRecordedWordings(
  tools: readonly SearchTool[],
  journal: Journal,
): { tools: SearchTool[]; recordWordings(): Promise<unknown> } {
  const wordings: Record<string, unknown> = {};
  const watched = (tool: SearchTool): SearchTool =>
    toolFrom(tool.name, methodsOf(tool), (method) => (...given) => {
      const answer = methodOf(tool, method).apply(tool, given);
      if (WORDING_METHODS.includes(method)) wordings[wordingKey(tool.name, method, given[0])] = answer ?? null;
      return answer;
    });
  return {
    tools: tools.map(watched),
    recordWordings: () =>
      journal.record({ kind: KIND, request: null, schema: WordingsSchema, perform: async () => wordings }),
  };
}

export function wordingsIn(journal: readonly JournalEntry[]): Record<string, unknown> {
  const outcome = journal.find(({ kind }) => kind === KIND)?.outcome;
  return WordingsSchema.catch({}).parse(outcome && "value" in outcome ? outcome.value : {});
}
