import { setTimeout as sleep } from "node:timers/promises";
import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";

/** A second, and a margin for requests that travel at different speeds. */
export const SLOT_SECONDS = 1.06;
/** How long a slot is kept for a request that has not left: a busy thread or a slow connection can delay it. */
const HOLD_SECONDS = 60;

export type Turn = {
  /** Starts the slot's second. */
  markSent(): void;
  /** Ends the turn. If the request was never seen to leave, the slot's second starts now. */
  end(): void;
};

export type Wait = { waitMs: number };

/**
 * A limit of N a second is N slots, each usable once a second. Unlike a counter that resets, that holds in every
 * window; unlike even spacing, it lets the first N requests go at once.
 */
export type Slots = {
  /** Takes one of the first `count` slots, or says how long to wait before asking again. */
  take(count: number): Promise<Turn | Wait>;
};

/** Gives the limit of the service with that name. */
export type RateLimits = (service: string) => RateLimit;

export class RateLimit {
  readonly #slots: Slots;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(slots: Slots = new MemorySlots()) {
    this.#slots = slots;
  }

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
      const taken = await this.#slots.take(perSecond);
      if (!("waitMs" in taken)) return taken;
      await sleep(taken.waitMs, undefined, { signal });
    }
  }
}

/** The turn of a slot that is held until `startSecond` is called. */
export function turnOf(startSecond: () => void): Turn {
  let sent = false;
  const markSent = (): void => {
    sent = true;
    startSecond();
  };
  return { markSent, end: () => (sent ? undefined : markSent()) };
}

class MemorySlots implements Slots {
  readonly #slots = new RateLimiterMemory({ points: 1, duration: SLOT_SECONDS });

  async take(count: number): Promise<Turn | Wait> {
    // A held slot is free a second after its request leaves, which may be at any moment.
    let waitMs = SLOT_SECONDS * 1000;
    for (let slot = 0; slot < count; slot++) {
      try {
        await this.#slots.consume(slot);
        void this.#slots.block(slot, HOLD_SECONDS);
        return turnOf(() => void this.#slots.block(slot, SLOT_SECONDS));
      } catch (refusal) {
        if (!(refusal instanceof RateLimiterRes)) throw refusal;
        waitMs = Math.min(waitMs, refusal.msBeforeNext);
      }
    }
    return { waitMs };
  }
}

/** One limit for each service, made when it is first asked for. */
export function rateLimitsOn(slotsOf: (service: string) => Slots): RateLimits {
  const limits = new Map<string, RateLimit>();
  return (service) => {
    const limit = limits.get(service) ?? new RateLimit(slotsOf(service));
    limits.set(service, limit);
    return limit;
  };
}

/** The limits that this process keeps for itself. */
export const rateLimitOf: RateLimits = rateLimitsOn(() => new MemorySlots());
