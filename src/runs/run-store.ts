import type { Run, RunSummary } from "../domain/run.js";
import type { JournalEntry } from "./journal-entry.js";

export interface RunStore {
  /** Adds the run, or replaces what is stored under its id. */
  save(run: Run): Promise<void>;
  /** Takes an id or a unique start of one. Throws an `InputError` if there is no such run. */
  get(id: string): Promise<Run>;
  /** Newest first. */
  list(): Promise<RunSummary[]>;
  /** Removes the run and its journal, and returns the run. Takes and refuses ids as `get` does. */
  delete(id: string): Promise<Run>;
  appendToJournal(runId: string, entry: JournalEntry): Promise<void>;
  readJournal(runId: string): Promise<JournalEntry[]>;
  close(): Promise<void>;
}
