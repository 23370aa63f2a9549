import type { JudgeHandler } from "../domain/judge.js";
import type { Model } from "../domain/model.js";
import { BuiltinJudgeHandler } from "./builtin/builtin-judge.js";
import { MockJudgeHandler } from "./mock-judge.js";
import { ModelJudgeHandler } from "./model-judge.js";

/** The mock judge only if asked for, else the models' judge, or the built-in one when there are no models. */
export function createJudgeHandler({ models, mock }: { models: readonly Model[]; mock?: boolean }): JudgeHandler {
  if (mock) return new MockJudgeHandler();
  return models.length > 0 ? new ModelJudgeHandler({ models }) : new BuiltinJudgeHandler();
}
