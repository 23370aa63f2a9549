import type { RunDatabase } from "./run-rows.js";

export type RunLock = {
  /** Writes through it fail once the lock is lost. */
  database: RunDatabase;
  /** `forGood` says that nothing will drive the run again. */
  release(forGood: boolean): Promise<void>;
};

/** One lock for each run, which the system or the database frees when its holder dies. */
export interface RunLocks {
  /** Undefined if it is held. */
  take(id: string): Promise<RunLock | undefined>;
  /** Those of `ids` that are held. */
  heldAmong(ids: readonly string[]): Promise<Set<string>>;
  close(): Promise<void>;
}
