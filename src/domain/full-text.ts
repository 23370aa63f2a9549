import type { Evidence, Passage } from "./evidence.js";
import type { SearchOptions, SearchTool } from "./search.js";

/** A search tool that may also hold a paper's whole text. */
export interface FullTextTool extends SearchTool {
  /** Every passage, in order; empty if the source has no full text of it. Failure is a `SearchError`. */
  fetchFullText(paper: Evidence, options?: SearchOptions): Promise<Passage[]>;
}

export const offersFullText = (tool: SearchTool): tool is FullTextTool => "fetchFullText" in tool;
