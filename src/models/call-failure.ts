import { JudgeError, ModelRefusedError } from "../domain/errors.js";

/** What the SDK knows of a failed call. The body may echo the key, so it is matched and never shown. */
type FailedCall = { statusCode?: number; responseBody?: string };
type Server = { host: string; keySetting: string };

// OpenAI reports spent credit as 429, and Anthropic as 400.
const NO_CREDIT = /insufficient_quota|credit balance is too low/i;
const OVERFLOW = /exceed_context_size_error|context_length_exceeded|maximum context length|prompt is too long/i;

/** Says in our own words what went wrong and what to change. */
export function explainFailure(
  { statusCode, responseBody = "" }: FailedCall,
  { host, keySetting }: Server,
): JudgeError {
  if (statusCode === undefined) {
    return new JudgeError(
      `Could not reach ${host}. Check the connection, LLM_BASE_URL, and that the server is running.`,
    );
  }
  if (statusCode < 300) return new JudgeError(`${host} did not answer as a model server does. Check LLM_BASE_URL.`);
  const status = `(HTTP ${statusCode})`;
  if (statusCode === 402 || NO_CREDIT.test(responseBody)) {
    return new ModelRefusedError(
      `${host} refused the call: no credit is left ${status}. Add credit or change ${keySetting}.`,
    );
  }
  if (statusCode === 401 || statusCode === 403) {
    return new ModelRefusedError(`${host} refused the key ${status}. Check ${keySetting}.`);
  }
  if (statusCode === 413 || OVERFLOW.test(responseBody)) {
    return new JudgeError(`The prompt overflowed the model's context window ${status}. Lower LLM_PROMPT_TOKENS.`);
  }
  if (statusCode < 400)
    return new JudgeError(`${host} redirected the call ${status}. Set LLM_BASE_URL to the new address.`);
  if (statusCode === 404) {
    return new JudgeError(`${host} has no such model or path ${status}. Check LLM_MODEL and LLM_BASE_URL.`);
  }
  if (statusCode === 429) return new JudgeError(`${host} is getting too many requests ${status}. Try again later.`);
  if (statusCode >= 500) return new JudgeError(`${host} failed ${status}. Try again later.`);
  return new JudgeError(
    `${host} rejected the request ${status}. Check that it serves LLM_MODEL with structured output (and tool calls, for magentic mode).`,
  );
}
