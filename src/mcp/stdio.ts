import { Console } from "node:console";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { mcpServerFactory } from "./server.js";
import type { McpApp, McpQueue } from "./tool.js";

type Hooks = { signal: AbortSignal; onError: (error: Error) => void };

/** Serves until the client hangs up or `signal` aborts. */
export async function serveOverStdio(app: McpApp, queue: McpQueue, { signal, onError }: Hooks): Promise<void> {
  // One line that a dependency prints on stdout would break the protocol.
  globalThis.console = new Console(process.stderr);
  const transport = new StdioServerTransport();
  const connection = serveStdio(mcpServerFactory(app, queue), { transport, onerror: onError });
  await new Promise<void>((resolve) => {
    const tearDown = transport.onclose;
    transport.onclose = () => {
      tearDown?.();
      resolve();
    };
    signal.addEventListener("abort", () => resolve());
    if (signal.aborted) resolve();
  });
  await connection.close();
}
