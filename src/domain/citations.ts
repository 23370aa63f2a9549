import type { Evidence } from "./evidence.js";
import type { SearchOptions, SearchTool } from "./search.js";

/** Backward, to what the papers cite, or forward, to what cites them. */
export type Direction = "references" | "citing";

export type CitationRequest = {
  papers: readonly Evidence[];
  direction: Direction;
  maxResults: number;
  /** The question, by which a source that lists titles chooses among more links than may be fetched. */
  about: string;
};

/** A search tool that also knows which papers cite which. */
export interface CitationTool extends SearchTool {
  /** Whether the paper has an identifier that this source can follow. */
  canFollow(paper: Evidence): boolean;
  /** The papers one step away from any of those given. Failure is a `SearchError`. */
  fetchCitations(request: CitationRequest, options?: SearchOptions): Promise<Evidence[]>;
}

export const offersCitations = (tool: SearchTool): tool is CitationTool => "fetchCitations" in tool;
