import { ModelRefusedError } from "../domain/errors.js";
import type { Model } from "../domain/model.js";

/** The same model, except that once it has refused, each later call fails with that refusal and sends nothing. */
export function rememberRefusal(model: Model): Model {
  let refusal: ModelRefusedError | undefined;
  async function unlessRefused<Reply>(call: () => Promise<Reply>): Promise<Reply> {
    if (refusal) throw refusal;
    try {
      return await call();
    } catch (error) {
      if (error instanceof ModelRefusedError) refusal = error;
      throw error;
    }
  }
  const callTools = model.callTools?.bind(model);
  return {
    name: model.name,
    get promptTokens() {
      return model.promptTokens;
    },
    generate: (request, options) => unlessRefused(() => model.generate(request, options)),
    callTools: callTools && ((request, options) => unlessRefused(() => callTools(request, options))),
  };
}
