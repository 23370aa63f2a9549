import { z } from "zod";

const AgentToolSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()).describe("A JSON Schema"),
  endsTurn: z.boolean().optional(),
  builtin: z.boolean(),
});

/** What a run had to work with. With its request and its journal, that is all it depends on. No key, no address. */
export const RunSetupSchema = z.object({
  judge: z.enum(["builtin", "mock", "own", "model", "huggingface"]),
  models: z.array(z.object({ name: z.string(), promptTokens: z.number(), callsTools: z.boolean() })),
  tools: z.array(z.object({ name: z.string(), own: z.boolean(), methods: z.array(z.string()) })),
  agents: z
    .array(
      z.object({
        name: z.string(),
        description: z.string(),
        instructions: z.string(),
        tools: z.array(AgentToolSchema),
        unaidedAs: z.string().optional().describe("The built-in agent whose job it does when the model cannot"),
      }),
    )
    .describe("The user's own"),
  noticeBatch: z.int().positive().optional().describe("DOIs to a retraction look-up; absent offline"),
  earlyNotices: z.boolean().optional().describe("The first papers' retractions are looked up while the search goes on"),
  sandbox: z.string().optional(),
  warnings: z.array(z.string()).describe("Said on the run from its start"),
});
export type RunSetup = z.infer<typeof RunSetupSchema>;
