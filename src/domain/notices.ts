import { z } from "zod";
import type { Notice } from "./evidence.js";
import type { SearchOptions } from "./search.js";

/** A register of retractions and other notices. */
export interface NoticeSource {
  /** The most DOIs that one call takes. */
  readonly batchSize: number;
  /** Notices by lower-case DOI. A DOI that the register does not know is left out. Failure is a `SearchError`. */
  noticesFor(dois: readonly string[], options?: SearchOptions): Promise<Record<string, Notice[]>>;
}

export const RetractionCheckSchema = z.object({
  checked: z.array(z.string()).describe("Ids of the records that Crossref answered for"),
});
export type RetractionCheck = z.infer<typeof RetractionCheckSchema>;
