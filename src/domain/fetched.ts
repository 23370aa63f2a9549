import { z } from "zod";
import { EvidenceSchema } from "./evidence.js";

export const FetchedSchema = z.object({
  records: z.number().describe("All that the searches returned, counting each copy"),
  duplicates: z.number(),
  setAside: z
    .array(z.object({ record: EvidenceSchema, reason: z.enum(["excluded", "too-old", "not-read"]) }))
    .describe("Works that are not in `evidence`, without their abstracts"),
});
export type Fetched = z.infer<typeof FetchedSchema>;
