import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Migration } from "./database.js";
import { openPostgres } from "./postgres.js";
import { SLOT_SECONDS } from "./rate-limit.js";

/** Outlasts the ten seconds that `fetch` gives a connection to open. A killed process's slot is lost for this long. */
const HOLD_SECONDS = 15;

const MIGRATIONS: readonly Migration[] = [
  async (database) => {
    await sql`
      create table rate_limit_slots (
        service text not null,
        slot integer not null,
        holder uuid not null,
        free_at timestamptz not null,
        primary key (service, slot)
      )
    `.execute(database);
  },
];

type HeldSlot = { service: string; slot: number; holder: string };

export type SlotTable = {
  /** Takes one of the service's first `count` slots, if any is free. */
  hold(service: string, count: number): Promise<HeldSlot | undefined>;
  startSecond(held: HeldSlot): Promise<void>;
  msUntilFree(service: string, count: number): Promise<number>;
};

const after = (seconds: number) => sql`clock_timestamp() + make_interval(secs => ${seconds})`;

/** Every time is the database's, so machines' clocks need not agree. Its idle connections keep no program alive. */
export async function openSlotTable(url: string): Promise<SlotTable> {
  const database = await openPostgres(url, "rate limits", MIGRATIONS);
  return {
    async hold(service, count) {
      const { rows } = await sql<HeldSlot>`
        insert into rate_limit_slots as slots
        select ${service}::text, candidate, ${randomUUID()}::uuid, ${after(HOLD_SECONDS)}
        from generate_series(0, ${count}::integer - 1) as candidate
        where not exists (
          select from rate_limit_slots where service = ${service} and slot = candidate and free_at > clock_timestamp()
        )
        limit 1
        on conflict (service, slot) do update set holder = excluded.holder, free_at = excluded.free_at
          where slots.free_at <= clock_timestamp()
        returning service, slot, holder
      `.execute(database);
      return rows[0];
    },
    async startSecond({ service, slot, holder }) {
      await sql`
        update rate_limit_slots set free_at = ${after(SLOT_SECONDS)}
        where service = ${service} and slot = ${slot} and holder = ${holder}
      `.execute(database);
    },
    async msUntilFree(service, count) {
      const { rows } = await sql<{ used: number; ms: number }>`
        select count(*) as used, extract(epoch from min(free_at) - clock_timestamp()) * 1000 as ms
        from rate_limit_slots where service = ${service} and slot < ${count}
      `.execute(database);
      return rows[0]?.used === count ? Math.max(0, rows[0].ms) : 0;
    },
  };
}
