import { z } from "zod";
import type { DeepCritical } from "./deep-critical.js";
import { selectJudge } from "./select-judge.js";
import { DEFAULT_SOURCES } from "./select-sources.js";
import type { Settings } from "./settings.js";

export const SetupSchema = z.object({
  judge: z.string().describe('"builtin", or the name of the model that is asked first'),
  modes: z.array(z.string()).describe("Those that can be used now"),
  sources: z.array(z.object({ name: z.string(), default: z.boolean() })),
  libraryCount: z.number(),
});
export type Setup = z.infer<typeof SetupSchema>;

export async function describeSetup(app: DeepCritical, settings: Settings): Promise<Setup> {
  const [model] = selectJudge({ choice: "auto", offline: false }, settings).models;
  const libraryCount = await app.library.count();
  const optional = ["openalex", ...(settings.WEB_SEARCH_PROVIDER ? ["web"] : [])];
  return {
    judge: model?.name ?? "builtin",
    modes: ["simple", ...(model ? ["magentic"] : []), "deep", "repurpose"],
    sources: [
      ...DEFAULT_SOURCES.map((name) => ({ name, default: true })),
      ...optional.map((name) => ({ name, default: false })),
      { name: "library", default: libraryCount > 0 },
    ],
    libraryCount,
  };
}
