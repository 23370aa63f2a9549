import type { NumberedEvent } from "../domain/events.js";
import type { Run, RunSummary } from "../domain/run.js";
import type { JournalEntry } from "./journal-entry.js";

export interface RunStore {
  /** Adds the run, or replaces what is stored under its id. */
  save(run: Run): Promise<void>;
  /** Takes an id or a unique start of one. Throws an `InputError` if there is no such run. */
  get(id: string): Promise<Run>;
  /** Newest first. */
  list(): Promise<RunSummary[]>;
  /** Removes the run, its journal and its events, and returns the run. Takes and refuses ids as `get` does. */
  delete(id: string): Promise<Run>;
  appendToJournal(runId: string, entry: JournalEntry): Promise<void>;
  readJournal(runId: string): Promise<JournalEntry[]>;
  appendEvent(numbered: NumberedEvent): Promise<void>;
  readEvents(runId: string): Promise<NumberedEvent[]>;
  /** The queued and running runs, each with the process that last saved it. */
  listUnfinished(): Promise<{ id: string; pid: number | null }[]>;
  close(): Promise<void>;
}
