import { ModelRefusedError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";

/** The same model, except that once it has refused, each later call fails with that refusal and sends nothing. */
export function rememberRefusal(model: Model): Model {
  let refusal: ModelRefusedError | undefined;
  return {
    name: model.name,
    get promptTokens() {
      return model.promptTokens;
    },
    async generate(request, options) {
      if (refusal) throw refusal;
      try {
        return await model.generate(request, options);
      } catch (error) {
        if (error instanceof ModelRefusedError) refusal = error;
        throw error;
      }
    },
  };
}
