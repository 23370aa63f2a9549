import { DatabaseUnreachableError } from "./postgres-faults.js";
import { type RateLimits, rateLimitsOn, SLOT_SECONDS, type Slots, type Turn, turnOf, type Wait } from "./rate-limit.js";
import type { SlotTable } from "./rate-limit-table.js";

const RETRY_MS = 500;
/** Longer than a restart. A run stops sooner, when it loses its claim; this is for a search outside any run. */
const LONGEST_OUTAGE_MS = 60_000;
/** Processes that wait for one slot wake in a random order, or the one nearest the database would always win. */
const JITTER_MS = 15;

const byDatabase = new Map<string, RateLimits>();

/** Limits that hold in total among all processes that use this PostgreSQL database. Connects on first use. */
export function sharedRateLimits(url: string): RateLimits {
  let opening: Promise<SlotTable> | undefined;
  const open = (): Promise<SlotTable> => {
    opening ??= import("./rate-limit-table.js")
      .then(({ openSlotTable }) => openSlotTable(url))
      .catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
    return opening;
  };
  const limits = byDatabase.get(url) ?? rateLimitsOn((service) => new SharedSlots(service, open));
  byDatabase.set(url, limits);
  return limits;
}

class SharedSlots implements Slots {
  #outage: { since: number; lastSeen: number } | undefined;

  constructor(
    private readonly service: string,
    private readonly open: () => Promise<SlotTable>,
  ) {}

  async take(count: number): Promise<Turn | Wait> {
    const askedAt = performance.now();
    try {
      const taken = await this.#ask(count);
      this.#outage = undefined;
      return taken;
    } catch (error) {
      if (!(error instanceof DatabaseUnreachableError)) throw error;
      // An outage that nobody has waited on for a while may have ended meanwhile.
      const since = this.#outage && askedAt - this.#outage.lastSeen < 10 * RETRY_MS ? this.#outage.since : askedAt;
      this.#outage = { since, lastSeen: performance.now() };
      if (askedAt - since > LONGEST_OUTAGE_MS) throw error;
      return { waitMs: RETRY_MS };
    }
  }

  async #ask(count: number): Promise<Turn | Wait> {
    const table = await this.open();
    const held = await table.hold(this.service, count);
    // If the database does not hear that the request has left, the hold runs out, which is later and so safe.
    if (held) return turnOf(() => void table.startSecond(held).catch(() => {}));
    // A held slot is free a second after its request leaves, which may be at any moment.
    const waitMs = Math.min(await table.msUntilFree(this.service, count), SLOT_SECONDS * 1000);
    return { waitMs: waitMs + Math.random() * JITTER_MS };
  }
}
