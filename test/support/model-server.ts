import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { createModels } from "../../src/models/create-model.js";

export type ModelCall = {
  /** The schema's name, such as "plan", "assessment" or "manager"; for an agent, the name of its first tool. */
  name: string;
  model: string;
  path: string;
  headers: Record<string, unknown>;
  system: string;
  prompt: string;
  schema: object;
  /** The ids of the records in the prompt, in order. */
  evidenceIds: string[];
  /** The tools offered to an agent, and what its calls have given so far. */
  tools: { name: string; parameters: object }[];
  results: string[];
};

class RawReply {
  constructor(
    readonly status: number,
    readonly body: string,
    readonly headers: Record<string, string>,
  ) {}
}

/** A whole HTTP response, such as a refusal or a recording. Retries follow it at once. */
export const httpReply = (status: number, body: object | string = {}, headers = {}) =>
  new RawReply(status, typeof body === "string" ? body : JSON.stringify(body), { "retry-after": "0", ...headers });

class ToolCalls {
  constructor(readonly calls: [name: string, input?: object | string][]) {}
}

/** A reply that calls tools. An input that is a string is sent as the exact text of the arguments. */
export const callTools = (...calls: ToolCalls["calls"]) => new ToolCalls(calls);

/** A reply that never comes. */
export const silence = () => new Promise<never>(() => {});

/** An object is sent as the model's JSON, a string as its exact text. */
type Reply = object | string | ((call: ModelCall) => unknown);

/** A complete reply to "assessment". */
export const assessmentReply = ({ details = {}, ...changes }: Record<string, unknown> = {}) => ({
  reasoning: "The trials agree.",
  answer: "yes",
  confidence: 0.8,
  sufficient: true,
  recommendation: "synthesize",
  nextSearchQueries: [],
  ...changes,
  details: {
    mechanismScore: 5,
    mechanismReasoning: "The mechanism is known.",
    clinicalEvidenceScore: 8,
    clinicalReasoning: "There are randomised trials.",
    drugCandidates: [],
    keyFindings: [],
    ...(details as object),
  },
});

/**
 * A loopback stand-in for OpenAI's chat API and Anthropic's messages API, closed when the test ends. Replies are
 * chosen by schema name, or "*" for any other; a list is served in order and its last reply repeats. An unscripted
 * call gets HTTP 400.
 */
export async function startModelServer(script: Record<string, Reply | Reply[]>) {
  const calls: ModelCall[] = [];
  const server = createServer(async (request, response) => {
    const sent = (await json(request)) as { tools?: { name: string }[] };
    const call = readCall(request.url ?? "", request.headers, sent);
    const key = call.name in script ? call.name : "*";
    const turn = calls.filter(({ name }) => (key === "*" ? !(name in script) : name === key)).length;
    calls.push(call);
    const replies = [script[key] ?? httpReply(400)].flat();
    const scripted = replies[Math.min(turn, replies.length - 1)];
    const reply = typeof scripted === "function" ? await scripted(call) : scripted;
    const { status, headers, body } =
      reply instanceof RawReply
        ? reply
        : httpReply(200, envelope(call, reply, call.tools.length > 0 ? undefined : sent.tools?.[0].name));
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const config = { provider: "openai-compatible" as const, baseUrl: url, models: ["test-model"] };
  return {
    url,
    calls,
    config,
    /** Real clients that talk to this server. */
    models: (changes = {}) => createModels({ ...config, ...changes }),
    env: { LLM_PROVIDER: config.provider, LLM_BASE_URL: url, LLM_MODEL: "test-model" },
  };
}

// Anthropic's API carries no schema name, so there a field tells the task.
const NAME_BY_FIELD = {
  agent: "manager",
  facts: "ledger",
  sufficient: "assessment",
  intervention: "plan",
  index: "repair",
  claims: "draft",
  ok: "check",
};

function readCall(path, headers, body): ModelCall {
  const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""));
  // An Anthropic model without structured output is given its schema as a tool.
  const format = body.response_format?.json_schema ??
    body.output_config?.format ?? { schema: body.tools?.[0].input_schema };
  const telling = Object.entries(NAME_BY_FIELD).find(([field]) => JSON.stringify(format).includes(`"${field}":`));
  const prompt = textOf(body.messages.find(({ role }) => role === "user").content);
  const tools = (body.tools ?? [])
    .map((tool) => tool.function ?? { name: tool.name, parameters: tool.input_schema })
    .filter(({ name }) => name !== "json");
  const results = body.messages
    .flatMap((message) => (Array.isArray(message.content) ? message.content : [message]))
    .filter(({ role, type }) => role === "tool" || type === "tool_result")
    .map(({ content }) => textOf(content));
  return {
    tools,
    results,
    name: tools[0]?.name ?? format.name ?? telling?.[1] ?? "",
    model: body.model,
    path,
    headers,
    system: textOf(body.system ?? body.messages[0].content),
    prompt,
    schema: format.schema,
    evidenceIds: [...prompt.matchAll(/^<record id="([^"]*)"/gm)].map((match) => match[1]),
  };
}

function envelope({ path, model }: ModelCall, reply: unknown, tool?: string) {
  const text = typeof reply === "string" ? reply : JSON.stringify(reply);
  const calls =
    reply instanceof ToolCalls
      ? reply.calls.map(([name, input = {}], at) => ({ id: `${at}`, name, input }))
      : undefined;
  if (path.endsWith("/messages")) {
    const usage = { input_tokens: 100, output_tokens: 20 };
    const part = tool ? { type: "tool_use", id: "1", name: tool, input: reply } : { type: "text", text };
    const content = calls?.map((call) => ({ type: "tool_use", ...call })) ?? [part];
    return { type: "message", id: "1", model, content, stop_reason: calls ? "tool_use" : "end_turn", usage };
  }
  const toolCalls = calls?.map(({ id, name, input }) => ({
    id,
    type: "function",
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
  const message = { role: "assistant", content: calls ? null : text, tool_calls: toolCalls };
  const choice = { index: 0, message, finish_reason: calls ? "tool_calls" : "stop" };
  return { id: "1", model, choices: [choice], usage: { prompt_tokens: 100, completion_tokens: 20 } };
}
