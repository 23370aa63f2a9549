import type { Command } from "commander";
import { redact } from "../../io/secrets.js";
import { interruptSignal } from "../interrupt.js";
import { printNote } from "../output.js";
import { withApp } from "../with-app.js";

export function defineMcp(command: Command): void {
  command.action(serveMcp);
}

async function serveMcp(): Promise<void> {
  const signal = interruptSignal();
  const [{ RunQueue }, { serveOverStdio }] = await Promise.all([
    import("../../app/run-queue.js"),
    import("../../mcp/stdio.js"),
  ]);
  await withApp(async (app) => {
    const queue = new RunQueue(app);
    if (process.stdin.isTTY) printNote("Waiting for an MCP client on stdin. Press Ctrl-C to stop.");
    try {
      await serveOverStdio(app, queue, { signal, onError: ({ message }) => printNote(`Error: ${redact(message)}`) });
    } finally {
      await queue.close();
    }
  });
}
