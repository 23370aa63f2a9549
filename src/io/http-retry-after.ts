import { RateLimiterMemory } from "rate-limiter-flexible";

/** However long a server asks for, it is tried again after this. */
const LONGEST_PAUSE_SECONDS = 300;

const pauses = new RateLimiterMemory({ points: 1, duration: LONGEST_PAUSE_SECONDS });

/** What is left of the pause that a server asked for. */
export async function pauseLeftMs(server: string): Promise<number> {
  return Math.max(0, (await pauses.get(server))?.msBeforeNext ?? 0);
}

/** Starts the pause that a `Retry-After` header asks for, in seconds or as a date, for every client in the process. */
export async function notePause(server: string, retryAfter: string | null): Promise<void> {
  if (!retryAfter) return;
  const seconds = Number.isNaN(Number(retryAfter)) ? (Date.parse(retryAfter) - Date.now()) / 1000 : Number(retryAfter);
  if (seconds * 1000 > (await pauseLeftMs(server)))
    await pauses.block(server, Math.min(seconds, LONGEST_PAUSE_SECONDS));
}
