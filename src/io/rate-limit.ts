import { setTimeout as sleep } from "node:timers/promises";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";

/** A second, and a margin for requests that travel at different speeds. */
const SLOT_SECONDS = 1.06;
/** How long a slot is kept for a request that has not left: a busy thread or a slow connection can delay it. */
const HOLD_SECONDS = 60;

export type Turn = {
  /** Starts the slot's second. */
  markSent(): void;
  /** Ends the turn. If the request was never seen to leave, the slot's second starts now. */
  end(): void;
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
      const take = (taken: Turn): void => (signal?.aborted ? taken.end() : resolve(taken));
      turn.then(take, reject).finally(() => signal?.removeEventListener("abort", leave));
    });
  }

  async #takeSlot(perSecond: number, signal?: AbortSignal): Promise<Turn> {
    while (true) {
      signal?.throwIfAborted();
      // A held slot is free a second after its request leaves, which may be at any moment.
      let waitMs = SLOT_SECONDS * 1000;
      for (let slot = 0; slot < perSecond; slot++) {
        try {
          await this.#slots.consume(slot);
          return this.#hold(slot);
        } catch (refusal) {
          if (!(refusal instanceof RateLimiterRes)) throw refusal;
          waitMs = Math.min(waitMs, refusal.msBeforeNext);
        }
      }
      await sleep(waitMs, undefined, { signal });
    }
  }

  #hold(slot: number): Turn {
    void this.#slots.block(slot, HOLD_SECONDS);
    let sent = false;
    const markSent = (): void => {
      sent = true;
      void this.#slots.block(slot, SLOT_SECONDS);
    };
    return { markSent, end: () => (sent ? undefined : markSent()) };
  }
}

const limits = new Map<string, RateLimit>();

/** The process's one limit for a service. */
export function rateLimitOf(service: string): RateLimit {
  const limit = limits.get(service) ?? new RateLimit();
  limits.set(service, limit);
  return limit;
}
