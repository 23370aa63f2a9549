import { type RawBuilder, sql } from "kysely";
import type { RunLock, RunLocks } from "./locks.js";
import type { RunDatabase } from "./run-rows.js";

/** A claim asks for news twice a second, so a session that is silent for this long has lost its machine. */
const SILENCE = "60s";

const keyOf = (id: unknown): RawBuilder<number> => sql`hashtextextended('deepcritical run ' || ${id}, 0)`;

/** Each lock is an advisory lock on a connection of `sessions`, and its holder writes through that connection alone. */
export function advisoryLocks(sessions: RunDatabase, database: RunDatabase): RunLocks {
  return {
    take: (id) =>
      new Promise<RunLock | undefined>((resolve, reject) => {
        const held = sessions.connection().execute(async (session) => {
          const { rows } = await sql<{ taken: boolean }>`select pg_try_advisory_lock(${keyOf(id)}) as taken`.execute(
            session,
          );
          if (!rows[0]?.taken) return resolve(undefined);
          try {
            await limitSilence(session, SILENCE);
            await new Promise<void>((letGo) => {
              async function release(): Promise<void> {
                letGo();
                // If the unlocking fails, the connection has gone, and the lock with it.
                await held.catch(() => {});
              }
              resolve({ database: session, release });
            });
          } finally {
            await sql`select pg_advisory_unlock_all()`.execute(session);
            await limitSilence(session, "0");
          }
        });
        held.catch(reject);
      }),
    async heldAmong(ids) {
      const { rows } = await sql<{ id: string }>`
        select id from unnest(${ids}::text[]) as id
        where ${keyOf(sql.ref("id"))} in (
          select (classid::bigint << 32) | objid::bigint from pg_locks
          where locktype = 'advisory' and granted and objsubid = 1
            and database = (select oid from pg_database where datname = current_database())
        )`.execute(database);
      return new Set(rows.map(({ id }) => id));
    },
    close: () => sessions.destroy(),
  };
}

/** PostgreSQL 13 lacks the setting, and waits for TCP to notice. */
async function limitSilence(session: RunDatabase, limit: string): Promise<void> {
  await sql`select set_config(name, ${limit}, false) from pg_settings where name = 'idle_session_timeout'`.execute(
    session,
  );
}
