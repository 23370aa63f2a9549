import type { Agent } from "../agents/index.js";
import { ConfigurationError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";
import type { ResearchRequest } from "../domain/request.js";
import type { Mode } from "../research/mode.js";
import type { Settings } from "./settings.js";

type Available = { settings: Settings; models: readonly Model[]; agents?: readonly Agent[] };

/** Loads the mode asked for. Throws a `ConfigurationError` if it lacks something that it needs. */
export async function selectMode(
  { mode, offline }: ResearchRequest,
  { settings, models, agents }: Available,
): Promise<Mode> {
  switch (mode) {
    case "magentic":
      if (models.length === 0) {
        (await import("./magentic-requirements.js")).checkMagenticRequirements(settings);
        throw new ConfigurationError(
          "Magentic mode needs the model, which --offline, --judge builtin or mock, and a judge of your own all turn off. " +
            "Leave that out, or use --mode deep.",
        );
      }
      return (await import("../agents/magentic-mode.js")).magenticMode(agents);
    case "deep":
      return (await import("../research/deep/deep-mode.js")).deepMode;
    case "repurpose": {
      const [{ repurposingMode }, { OpenTargetsClient }, { connection }] = await Promise.all([
        import("../research/repurpose/repurposing-mode.js"),
        import("../sources/open-targets.js"),
        import("./live-tools.js"),
      ]);
      return repurposingMode(
        offline ? undefined : new OpenTargetsClient(connection(settings.OPENTARGETS_BASE_URL, {}, settings)),
      );
    }
    default:
      return (await import("../research/one-question.js")).simpleMode;
  }
}
