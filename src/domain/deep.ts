import { z } from "zod";
import { UnderstandingSchema } from "./concepts.js";

export const TopicSchema = z.enum(["benefit", "harms", "mechanism", "populations", "dose"]);
export type Topic = z.infer<typeof TopicSchema>;

export const SubQuestionSchema = z.object({
  topic: z.enum([...TopicSchema.options, "member"]),
  title: z.string().describe("The section's heading, or the drug's name for a member of a class"),
  question: z.string(),
  understanding: UnderstandingSchema,
  searched: z.enum(["yes", "partly", "no"]).describe('"partly": some of its searches failed'),
});
export type SubQuestion = z.infer<typeof SubQuestionSchema>;

export const SectionSchema = SubQuestionSchema.pick({ topic: true, title: true, question: true }).extend({
  claims: z.array(z.number()).describe("Its findings, as indexes into the report's claims"),
  seeAlso: z.array(z.string()).describe("Ids of records whose findings on it stand in an earlier section"),
  note: z.string().optional().describe("Why it is empty, or a caution"),
});
export type Section = z.infer<typeof SectionSchema>;

export const DeepRunSchema = z.object({
  subQuestions: z.array(SubQuestionSchema).optional().describe("What deep mode asked beside the main question"),
});

export const DeepReportSchema = z.object({
  sections: z.array(SectionSchema).optional().describe("Deep mode: one for each sub-question"),
});
export type DeepReport = z.infer<typeof DeepReportSchema>;
export type DeepRun = z.infer<typeof DeepRunSchema>;
