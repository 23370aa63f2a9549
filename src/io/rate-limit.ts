import { setTimeout as sleep } from "node:timers/promises";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";

/** A second, and a margin for requests that travel at different speeds. */
const SLOT_SECONDS = 1.06;

export type Turn = {
  /** Restarts the slot's second. Opening a connection delays a request, which must not crowd the next ones. */
  markSent(): void;
};

/**
 * A limit of N a second is N slots, each usable once a second. Unlike a counter that resets, that holds in every
 * window; unlike even spacing, it lets the first N requests go at once.
 */
export class RateLimit {
  readonly #slots = new RateLimiterMemory({ points: 1, duration: SLOT_SECONDS });
  #queue: Promise<unknown> = Promise.resolve();

  /** Resolves, first come first served, when a request may go. Aborting gives up the place and uses no slot. */
  takeTurn(perSecond: number, signal?: AbortSignal): Promise<Turn> {
    const turn = this.#queue.then(() => this.#takeSlot(perSecond, signal));
    this.#queue = turn.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const leave = (): void => reject(signal?.reason);
      if (signal?.aborted) leave();
      signal?.addEventListener("abort", leave, { once: true });
      turn.then(resolve, reject).finally(() => signal?.removeEventListener("abort", leave));
    });
  }

  async #takeSlot(perSecond: number, signal?: AbortSignal): Promise<Turn> {
    while (true) {
      signal?.throwIfAborted();
      let waitMs = Number.POSITIVE_INFINITY;
      for (let slot = 0; slot < perSecond; slot++) {
        try {
          await this.#slots.consume(slot);
          return { markSent: () => void this.#slots.block(slot, SLOT_SECONDS) };
        } catch (refusal) {
          if (!(refusal instanceof RateLimiterRes)) throw refusal;
          waitMs = Math.min(waitMs, refusal.msBeforeNext);
        }
      }
      await sleep(waitMs, undefined, { signal });
    }
  }
}

const limits = new Map<string, RateLimit>();

/** The process's one limit for a service. */
export function rateLimitOf(service: string): RateLimit {
  const limit = limits.get(service) ?? new RateLimit();
  limits.set(service, limit);
  return limit;
}
