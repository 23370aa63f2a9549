import { createParser } from "eventsource-parser";
import type { ResearchEvent } from "../../../src/domain/events.js";
import type { Run } from "../../../src/domain/run.js";
import { ApiError, request } from "./request.js";
import { getRun, runPath } from "./routes.js";

const RETRY_MS = 1500;

export type NumberedEvent = ResearchEvent & { number: number };
type Follower = {
  signal: AbortSignal;
  onEvent: (event: NumberedEvent) => void;
  onConnection: (connected: boolean) => void;
};

export const isActive = ({ status }: Pick<Run, "status">): boolean => status === "queued" || status === "running";

/** Gives each event once, from the first, across dropped connections. Resolves when there is no more to follow. */
export async function followRun(id: string, { signal, onEvent, onConnection }: Follower): Promise<void> {
  let last = 0;
  const parser = createParser({
    onEvent(message) {
      if (!message.id) return;
      last = Number(message.id);
      onEvent({ ...JSON.parse(message.data), number: last });
    },
  });
  while (!signal.aborted) {
    try {
      const headers: HeadersInit = last ? { "Last-Event-ID": String(last) } : {};
      const { body } = await request(`${runPath(id)}/events`, { signal, headers });
      onConnection(true);
      parser.reset();
      await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
      if (!isActive(await getRun(id))) return;
    } catch (error) {
      if (error instanceof ApiError && (error.status === 404 || error.status === 401)) return;
      onConnection(false);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
