import type { ResearchEvent } from "../domain/events.js";
import { oneLine, printNote } from "./output.js";

export type ProgressDisplay = {
  /** What is going on now. On a terminal it replaces the last such line. */
  working(message: string): void;
  /** A finished step, which stays on the screen. */
  done(message: string): void;
  stop(): void;
};

/** Shows progress on stderr while `work` lasts: a live display on a terminal, plain lines elsewhere. */
export async function withProgress<Result>(
  firstMessage: string,
  work: (display: ProgressDisplay) => Promise<Result>,
): Promise<Result> {
  const display = process.stderr.isTTY ? await liveDisplay() : plainDisplay();
  display.working(firstMessage);
  try {
    return await work(display);
  } finally {
    display.stop();
  }
}

export function showEvent(display: ProgressDisplay, { type, message }: ResearchEvent): void {
  // The command reports a failure itself, once the display has gone.
  if (type === "error") return;
  if (["searching", "judging", "analyzing", "synthesizing"].includes(type)) display.working(message);
  else display.done(message);
}

function plainDisplay(): ProgressDisplay {
  const print = (message: string) => printNote(oneLine(message));
  return { working: print, done: print, stop: () => {} };
}

async function liveDisplay(): Promise<ProgressDisplay> {
  const { default: createSpinner } = await import("yocto-spinner");
  const spinner = createSpinner({ stream: process.stderr, handleSignals: false });
  // A second Ctrl-C must not leave the cursor hidden.
  const stop = () => void spinner.stop();
  process.once("exit", stop);
  return {
    working(message) {
      spinner.text = oneLine(message);
      spinner.start();
    },
    done(message) {
      spinner.start().success(oneLine(message));
    },
    stop,
  };
}
