import type { Agent } from "../agents/index.js";
import { ConfigurationError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";
import type { DrugTargetSource } from "../domain/repurposing.js";
import type { ResearchRequest } from "../domain/request.js";
import type { Mode } from "../research/mode.js";
import type { Settings } from "./settings.js";

type Available = { settings: Settings; models: readonly Model[]; agents?: readonly Agent[] };

/** Loads the mode asked for. Throws a `ConfigurationError` if it lacks something that it needs. */
export async function selectMode(
  { mode, offline }: ResearchRequest,
  { settings, models, agents }: Available,
): Promise<Mode> {
  if (mode === "magentic" && models.length === 0) {
    (await import("./magentic-requirements.js")).checkMagenticRequirements(settings);
    throw new ConfigurationError(
      "Magentic mode needs the model, which --offline, --judge builtin or mock, and a judge of your own all turn off. " +
        "Leave that out, or use --mode deep.",
    );
  }
  return loadMode(mode, {
    agents,
    targets: mode === "repurpose" && !offline ? await openTargets(settings) : undefined,
  });
}

export async function loadMode(
  mode: ResearchRequest["mode"],
  { agents, targets }: { agents?: readonly Agent[]; targets?: DrugTargetSource },
): Promise<Mode> {
  switch (mode) {
    case "magentic":
      return (await import("../agents/magentic-mode.js")).magenticMode(agents);
    case "deep":
      return (await import("../research/deep/deep-mode.js")).deepMode;
    case "repurpose":
      return (await import("../research/repurpose/repurposing-mode.js")).repurposingMode(targets);
    default:
      return (await import("../research/simple-mode.js")).simpleMode;
  }
}

async function openTargets(settings: Settings): Promise<DrugTargetSource> {
  const [{ OpenTargetsClient }, { connection }] = await Promise.all([
    import("../sources/open-targets.js"),
    import("./live-tools.js"),
  ]);
  return new OpenTargetsClient(connection(settings.OPENTARGETS_BASE_URL, {}, settings));
}
