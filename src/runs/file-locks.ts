import { existsSync, mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import Database from "libsql";
import { messageOf } from "../domain/errors.js";
import { explainFault } from "../io/database-driver.js";
import type { RunLocks } from "./locks.js";
import type { RunDatabase } from "./run-rows.js";

/**
 * Each lock is an open transaction on an empty SQLite file. That is the system's own file lock, which Node has no call
 * for: unlike a process id or a heartbeat, it is free the moment its holder dies, and never before.
 */
export function fileLocks(folder: string, database: RunDatabase): RunLocks {
  const fileOf = (id: string): string => join(folder, `${encodeURIComponent(id)}.lock`);

  /** The open file after `statement`, or undefined if that met a lock. */
  function attempt(file: string, statement: string): Database.Database | undefined {
    let lock: Database.Database | undefined;
    try {
      mkdirSync(folder, { recursive: true });
      lock = new Database(file);
      lock.exec(statement);
      return lock;
    } catch (error) {
      lock?.close();
      if (/database is locked/i.test(messageOf(error))) return undefined;
      throw explainFault(error, file);
    }
  }

  function isHeld(id: string): boolean {
    if (!existsSync(fileOf(id))) return false;
    const reader = attempt(fileOf(id), "select 1 from sqlite_master");
    reader?.close();
    return !reader;
  }

  return {
    async take(id) {
      const lock = attempt(fileOf(id), "pragma journal_mode = memory; begin exclusive");
      if (!lock) return undefined;
      return {
        database,
        async release(forGood) {
          lock.exec("rollback");
          lock.close();
          // Any sooner, one process could lock the old file while another locks a new one.
          if (forGood) await rm(fileOf(id), { force: true }).catch(() => {});
        },
      };
    },
    heldAmong: async (ids) => new Set(ids.filter(isHeld)),
    close: async () => {},
  };
}
