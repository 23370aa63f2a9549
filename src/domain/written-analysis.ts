import { z } from "zod";

/** An analysis that a model wrote. Its method has not been checked, so it never informs the answer. */
export const WrittenAnalysisSchema = z.object({
  task: z.string().describe("What was asked for"),
  model: z.string().describe("The model that wrote the code"),
  sandbox: z.string().describe("Where the code ran"),
  code: z.string().describe("JavaScript"),
  output: z.string().describe("What the code printed"),
});
export type WrittenAnalysis = z.infer<typeof WrittenAnalysisSchema>;
