import { createMcpHandler } from "@modelcontextprotocol/server";
import { type McpOptions, mcpServerFactory } from "./server.js";
import type { McpApp, McpQueue } from "./tool.js";

/** Streamable HTTP. It checks neither Host, Origin nor token: mount it behind the server's guards. */
export function createMcpFetch(
  app: McpApp,
  queue: McpQueue,
  options?: McpOptions,
): (request: Request) => Promise<Response> {
  const handler = createMcpHandler(mcpServerFactory(app, queue, options));
  return (request) => handler.fetch(request);
}
