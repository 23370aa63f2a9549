import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import { interruptSignal } from "../interrupt.js";
import { printResult } from "../output.js";

export function defineServe(command: Command): void {
  command
    .option("--port <n>", "0 takes any free port", portNumber, 7860)
    .option("--host <address>", "anything but loopback needs DEEPCRITICAL_TOKEN", "127.0.0.1")
    .action(serve);
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) > 65_535)
    throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(text);
}

async function serve(address: { port: number; host: string }): Promise<void> {
  const interrupted = once(interruptSignal(), "abort");
  const [{ loadSettings }, { startServer }] = await Promise.all([
    import("../../app/settings.js"),
    import("../../server/start-server.js"),
  ]);
  const server = await startServer(loadSettings(), address);
  printResult(`DeepCritical is at ${server.url}`);
  try {
    await Promise.race([interrupted, server.failed]);
  } finally {
    await server.close();
  }
}
