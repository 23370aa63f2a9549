import type { Agent } from "../agents/index.js";
import { ConfigurationError } from "../domain/errors.js";
import type { JudgeHandler } from "../domain/judge.js";
import { parseResearchRequest, type ResearchRequest } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import type { SearchTool } from "../domain/search.js";
import type { RunSetup } from "../domain/setup.js";
import { openLog } from "../io/log.js";
import type { Library } from "../library/library.js";
import { conductResearch, type ResearchDeps } from "../research/conduct-research.js";
import { methodsOf } from "../research/recorded-wordings.js";
import { driveRun, type RunHooks } from "../runs/drive-run.js";
import { newRun } from "../runs/new-run.js";
import type { RunClaim, RunStore } from "../runs/run-store.js";
import { embeddingsFor } from "./embeddings.js";
import type { JudgeChoice } from "./judge-choice.js";
import { logEvent } from "./log-events.js";
import type { RunOptions } from "./research-options.js";
import { selectJudge } from "./select-judge.js";
import { selectMode } from "./select-mode.js";
import { selectSources } from "./select-sources.js";
import { type Settings, secretsIn } from "./settings.js";

/** A run that has passed every check. `conduct` takes the claim on it, unless it is given one. */
export type PreparedRun = { run: Run; conduct(options?: RunHooks & { claim?: RunClaim }): Promise<Run> };

/** What an app has for its runs. */
export type Means = {
  settings: Settings;
  own: { tools?: readonly SearchTool[]; judge?: JudgeHandler; agents?: readonly Agent[] };
  store(): Promise<RunStore>;
  library(): Promise<Library>;
};

type Parts = Omit<ResearchDeps, "store" | "queued" | "earlier"> & Required<Pick<ResearchDeps, "mode">>;

export async function prepareNew(question: string, options: RunOptions, means: Means): Promise<PreparedRun> {
  const { settings } = means;
  // The request is checked before anything is opened, so its sources are filled in afterwards.
  const request = parseResearchRequest({
    ...options,
    question,
    sources: ["library"],
    maxRounds: options.maxRounds ?? settings.MAX_ITERATIONS,
    maxTokens: options.maxTokens ?? settings.DEEPCRITICAL_MAX_TOKENS,
    maxMinutes: options.maxMinutes ?? settings.DEEPCRITICAL_MAX_MINUTES,
  });
  const { parts, setup } = await assemble(request, options.judge ?? "auto", options.sources, means);
  return ready(newRun({ ...request, sources: parts.tools.map(({ name }) => name) }, { setup }), parts, means);
}

/** Throws a `ConfigurationError` if this app lacks a model, tool, judge or agent that the run began with. */
export async function prepareResume(run: Run, means: Means): Promise<PreparedRun> {
  const { parts, setup } = await assembleAsFor(run, means);
  const lacking = run.setup && whatIsLacking(run.setup, setup);
  if (lacking) {
    throw new ConfigurationError(
      `Run ${run.id} began with ${lacking}, and cannot go on without. Set that up as it was, or ask the question again.`,
    );
  }
  // A prompt of another size is another request, which the journal could not answer.
  const models = parts.models.map((model, index) => ({
    name: model.name,
    promptTokens: run.setup?.models[index]?.promptTokens ?? model.promptTokens,
    generate: model.generate.bind(model),
    callTools: model.callTools?.bind(model),
  }));
  return ready(run, { ...parts, models }, means);
}

/** A new version of a complete run, with its request and, as far as this app has them, its judge and sources. */
export async function prepareUpdate(previous: Run, means: Means): Promise<PreparedRun> {
  if (previous.demo)
    throw new ConfigurationError("The demo reads a fixed sample library, so it has nothing to update.");
  if (previous.status !== "complete") {
    throw new ConfigurationError(
      `Run ${previous.id} is ${previous.status}, and only a complete run can be updated. Finish it: deepcritical runs resume ${previous.id}`,
    );
  }
  const { parts, setup } = await assembleAsFor(previous, means);
  const lacking = previous.setup && whatIsLacking(previous.setup, setup);
  if (lacking)
    setup.warnings.push(
      `The earlier version had ${lacking} and this one does not, which may itself change the result.`,
    );
  return ready(newRun(previous.request, { setup, previousId: previous.id }), parts, means);
}

async function assembleAsFor({ id, request, setup }: Run, means: Means): ReturnType<typeof assemble> {
  const absent = setup?.tools.find(({ name, own }) => own && !means.own.tools?.some((tool) => tool.name === name));
  if (absent) {
    throw new ConfigurationError(
      `Run ${id} searches "${absent.name}", a tool of the program that began it. Use that program, with the same tools.`,
    );
  }
  const judge = setup?.judge ?? "own";
  const choice = judge === "own" || judge === "model" ? "auto" : judge;
  const own = {
    tools: setup
      ? means.own.tools?.filter(({ name }) => setup.tools.some((tool) => tool.own && tool.name === name))
      : means.own.tools,
    judge: judge === "own" ? means.own.judge : undefined,
    agents: setup?.agents.length === 0 ? [] : means.own.agents,
  };
  return assemble(request, choice, request.sources, { ...means, own });
}

function whatIsLacking(was: RunSetup, is: RunSetup): string | undefined {
  const names = (items: readonly { name: string }[]): string => items.map(({ name }) => name).join(", ");
  if (was.judge === "own" && is.judge !== "own") return "a judge of the program's own";
  if (names(was.models) !== names(is.models)) return `the model ${names(was.models)}`;
  if (names(was.tools) !== names(is.tools)) return `the sources ${names(was.tools)}`;
  if (names(was.agents) !== names(is.agents)) return `the agents ${names(was.agents)}`;
  return undefined;
}

async function assemble(
  request: ResearchRequest,
  choice: JudgeChoice,
  sources: readonly string[] | undefined,
  { settings, own, library }: Means,
): Promise<{ parts: Parts; setup: RunSetup }> {
  const { offline } = request;
  const { judge, models, warnings = [] } = selectJudge({ choice, offline, ownJudge: own.judge }, settings);
  const mode = await selectMode(request, { settings, models, agents: own.agents });
  const chosen = await selectSources(
    { sources, offline, mode: request.mode },
    { settings, ownTools: own.tools, library },
  );
  const service = embeddingsFor(settings);
  const embeddings = offline && !service?.local ? undefined : service;
  const notices = offline ? undefined : (await import("./live-tools.js")).crossrefFrom(settings);
  const sandbox = models.length > 0 ? await (await import("./sandbox.js")).sandboxFor(settings) : undefined;
  const agents =
    request.mode === "magentic" ? (await import("../agents/describe-agents.js")).describeAgents(own.agents) : [];
  const setup: RunSetup = {
    judge: choice !== "auto" ? choice : judge ? "own" : models.length > 0 ? "model" : "builtin",
    models: models.map(({ name, promptTokens, callTools }) => ({ name, promptTokens, callsTools: Boolean(callTools) })),
    tools: chosen.tools.map((tool) => ({
      name: tool.name,
      own: own.tools?.includes(tool) ?? false,
      methods: methodsOf(tool),
    })),
    agents,
    ...(notices && { noticeBatch: notices.batchSize, earlyNotices: true }),
    ...(sandbox && { sandbox: sandbox.name }),
    warnings: [...chosen.warnings, ...warnings],
  };
  const secrets = secretsIn(settings);
  return { parts: { mode, tools: chosen.tools, models, judge, embeddings, notices, sandbox, secrets }, setup };
}

async function ready(run: Run, parts: Parts, means: Means): Promise<PreparedRun> {
  const [store, log] = await Promise.all([means.store(), openLog(means.settings.LOG_LEVEL, parts.secrets ?? [])]);
  const { previousId } = run;
  const mode = previousId
    ? (await import("../research/update/updating-mode.js")).updatingMode(parts.mode, () => store.get(previousId))
    : parts.mode;
  return {
    run,
    async conduct({ claim: given, signal, onEvent } = {}) {
      const claim = given ?? (await store.claim(run.id));
      try {
        return await driveRun(
          run,
          claim,
          (state, hooks) => conductResearch(run.request, { ...parts, ...state, mode }, hooks),
          {
            signal,
            onEvent(event) {
              if (log) logEvent(log, event);
              return onEvent?.(event);
            },
          },
        );
      } finally {
        if (!given) await claim.release();
      }
    },
  };
}
