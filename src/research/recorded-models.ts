import { z } from "zod";
import { JudgeError } from "../domain/errors.js";
import { JudgeAssessmentSchema, type JudgeHandler } from "../domain/judge.js";
import type { Model, ModelCallOptions, TokenUsage } from "../domain/model.js";
import type { Usage } from "../domain/run.js";
import { BuiltinJudgeHandler } from "../judges/builtin/builtin-judge.js";
import { checkShape } from "../models/read-reply.js";
import { rememberRefusal } from "../models/remember-refusal.js";
import type { Journal } from "../runs/journal.js";
import { type Budget, MAX_MODEL_CALLS } from "./budget.js";

// No prompt takes more than this share of the tokens left, so that there are always some for the report.
const PROMPT_SHARE = 0.4;
const FEWEST_USEFUL_TOKENS = 1000;
// Only a draft and its repair may take the last calls under the cap.
const DRAFTING = ["draft", "repair"];
const CALLS_KEPT_FOR_DRAFTING = 4;

const ToolStepSchema = z.object({
  text: z.string(),
  calls: z.array(z.object({ name: z.string(), input: z.unknown().optional() })),
});

const countInto = (usage: Usage) => (call: TokenUsage) => {
  usage.modelCalls += 1;
  usage.inputTokens += call.inputTokens;
  usage.outputTokens += call.outputTokens;
};

/** The model as one run sees it: journalled, held to the budget, and not called again once it refuses its key. */
export function recordedModel(model: Model, journal: Journal, budget: Budget): Model {
  async function record<Output>(
    task: string,
    asked: unknown[],
    schema: z.ZodType<Output>,
    call: (options: ModelCallOptions) => Promise<unknown>,
  ): Promise<Output> {
    if (budget.tokensLeft() < FEWEST_USEFUL_TOKENS) throw new JudgeError("The run's token budget is spent.");
    const request = [model.name, task, ...asked];
    // Taken before anything is awaited, so that calls made side by side cannot pass the cap together.
    const isAllowed = budget.takeModelCall(request, DRAFTING.includes(task) ? 0 : CALLS_KEPT_FOR_DRAFTING);
    const reply = await journal.record({
      kind: "model",
      request,
      schema,
      perform: async (usage) => {
        if (!isAllowed) throw new JudgeError(`The run's budget of ${MAX_MODEL_CALLS} model calls is spent.`);
        const options = { signal: budget.signal, onUsage: countInto(usage) };
        return checkShape(await budget.within(() => call(options)), schema);
      },
    });
    if (reply.error) throw reply.error;
    return reply.value;
  }

  const callTools = model.callTools?.bind(model);
  return rememberRefusal({
    name: model.name,
    get promptTokens() {
      return Math.min(
        model.promptTokens,
        Math.max(FEWEST_USEFUL_TOKENS, Math.floor(budget.tokensLeft() * PROMPT_SHARE)),
      );
    },
    generate: (request) =>
      record(request.name, [request.system, request.prompt], request.schema, (options) =>
        model.generate(request, options),
      ),
    callTools:
      callTools &&
      ((request) => {
        const asked = [request.system, request.prompt, request.tools.map(({ name }) => name), request.steps];
        return record(request.name, asked, ToolStepSchema, (options) => callTools(request, options));
      }),
  });
}

/** A user's own judge, journalled whole. If it throws or returns no valid assessment, the built-in judge steps in. */
export function recordedJudge(judge: JudgeHandler, journal: Journal, budget: Budget): JudgeHandler {
  return {
    async assess(question, evidence, options) {
      const assessment = await journal.record({
        kind: "judge",
        request: [question, evidence.map(({ id, retracted }) => (retracted ? `${id} retracted` : id))],
        schema: JudgeAssessmentSchema,
        perform: async (usage, hideSecrets) => {
          const metered = { ...options, signal: budget.signal, onUsage: countInto(usage) };
          const given = await budget.within(() => judge.assess(question, evidence, metered));
          const checked = checkShape({ ...given, judge: given?.judge ?? "custom" }, JudgeAssessmentSchema);
          const fallbacks = checked.fallbacks?.map(({ from, reason }) => ({
            from: hideSecrets(from),
            reason: hideSecrets(reason),
          }));
          return { ...checked, ...(fallbacks && { fallbacks }) };
        },
      });
      if (!assessment.error) return assessment.value;
      const fallbacks = [{ from: "The supplied judge", reason: assessment.error.message }];
      return { ...(await new BuiltinJudgeHandler().assess(question, evidence, options)), fallbacks };
    },
  };
}
