import { EXIT } from "./exit-status.js";
import { printNote } from "./output.js";

// npm and npx pass on the signal that the terminal has sent already, so one Ctrl-C can arrive twice.
const ECHO_MS = 250;

/** Aborts on the first Ctrl-C (or SIGTERM), so that work can be saved. The second ends the process at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = () => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      printNote("Stopping. Press Ctrl-C again to quit at once.");
      controller.abort();
    } else if (performance.now() - firstAt > ECHO_MS) {
      process.exit(EXIT.interrupted);
    }
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}
