import { JudgeError } from "../domain/errors.js";
import { JudgeAssessmentSchema, type JudgeHandler } from "../domain/judge.js";
import type { Model, TokenUsage } from "../domain/model.js";
import type { Usage } from "../domain/run.js";
import { BuiltinJudgeHandler } from "../judges/builtin/builtin-judge.js";
import { checkShape } from "../models/read-reply.js";
import { rememberRefusal } from "../models/remember-refusal.js";
import type { Journal } from "../runs/journal.js";
import type { Budget } from "./budget.js";

// No prompt takes more than this share of the tokens left, so that there are always some for the report.
const PROMPT_SHARE = 0.4;
const FEWEST_USEFUL_TOKENS = 1000;

const countInto = (usage: Usage) => (call: TokenUsage) => {
  usage.modelCalls += 1;
  usage.inputTokens += call.inputTokens;
  usage.outputTokens += call.outputTokens;
};

/** The model as one run sees it: journalled, held to the budget, and not called again once it refuses its key. */
export function recordedModel(model: Model, journal: Journal, budget: Budget): Model {
  return rememberRefusal({
    name: model.name,
    get promptTokens() {
      return Math.min(
        model.promptTokens,
        Math.max(FEWEST_USEFUL_TOKENS, Math.floor(budget.tokensLeft() * PROMPT_SHARE)),
      );
    },
    async generate(request) {
      if (budget.tokensLeft() < FEWEST_USEFUL_TOKENS) throw new JudgeError("The run's token budget is spent.");
      const reply = await journal.record({
        kind: "model",
        request: [model.name, request.name, request.system, request.prompt],
        schema: request.schema,
        perform: async (usage) => {
          const options = { signal: budget.signal, onUsage: countInto(usage) };
          return checkShape(await budget.within(() => model.generate(request, options)), request.schema);
        },
      });
      if (reply.error) throw reply.error;
      return reply.value;
    },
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
