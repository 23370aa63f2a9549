import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import type { z } from "zod";
import type { DeepCritical } from "../app/deep-critical.js";
import type { RunQueue } from "../app/run-queue.js";
import { messageOf } from "../domain/errors.js";
import type { NoticeSource } from "../domain/notices.js";
import { redact } from "../io/secrets.js";

/** Clients give up after a minute, so no tool waits longer than this. */
export const MAX_WAIT_SECONDS = 45;

export type McpApp = {
  search: DeepCritical["search"];
  library: Pick<DeepCritical["library"], "search" | "count">;
  runs: Pick<DeepCritical["runs"], "get">;
};
export type McpQueue = Pick<RunQueue, "start" | "events">;

export type Backend = {
  app: McpApp;
  queue: McpQueue;
  notices: NoticeSource;
  secrets: readonly string[];
  maxWaitMs: number;
};

export type Reply<Data> = { data: Data; text: string; isError?: boolean };

type Definition<Input extends z.ZodObject, Output extends z.ZodObject> = {
  name: string;
  title: string;
  description: string;
  input: Input;
  output: Output;
  savesRun?: boolean;
  staysLocal?: boolean;
  call(args: z.output<Input>, backend: Backend, signal: AbortSignal): Promise<Reply<z.input<Output>>>;
};

export type Tool = (server: McpServer, backend: Backend) => void;

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Definition<Input, Output>,
): Tool {
  const config = {
    title: tool.title,
    description: tool.description,
    inputSchema: tool.input as z.ZodObject,
    outputSchema: tool.output as z.ZodObject,
    annotations: { readOnlyHint: !tool.savesRun, destructiveHint: false, openWorldHint: !tool.staysLocal },
  };
  return (server, backend) =>
    void server.registerTool(tool.name, config, async (args, { mcpReq }): Promise<CallToolResult> => {
      try {
        const { data, text, isError } = await tool.call(args as z.output<Input>, backend, mcpReq.signal);
        // Parsing drops every field that the output's schema does not name, which keeps results compact.
        return { content: [{ type: "text", text }], structuredContent: tool.output.parse(data), isError };
      } catch (error) {
        return { content: [{ type: "text", text: redact(messageOf(error), backend.secrets) }], isError: true };
      }
    });
}

/** Gives `work` a signal that also aborts after `ms`. A late result is `undefined`; cancelling still rejects. */
export async function within<Result>(
  ms: number,
  cancelled: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const deadline = new AbortController();
  const late = new Promise<undefined>((resolve) => deadline.signal.addEventListener("abort", () => resolve(undefined)));
  const timer = setTimeout(() => deadline.abort(), ms);
  try {
    return await Promise.race([late, work(AbortSignal.any([cancelled, deadline.signal]))]);
  } finally {
    clearTimeout(timer);
  }
}
