import type { NumberedEvent } from "../domain/events.js";
import type { Run, RunSummary } from "../domain/run.js";
import type { JournalEntry } from "./journal-entry.js";

export interface RunWriter {
  /** Adds the run, or replaces what is stored under its id. */
  save(run: Run): Promise<void>;
  /** An entry with a key that the run already has replaces the earlier one, in its place. */
  appendToJournal(runId: string, entry: JournalEntry): Promise<void>;
  appendEvent(numbered: NumberedEvent): Promise<void>;
}

/** The one right to drive a run. It ends with the process, however that ends, and nothing is written without it. */
export interface RunClaim extends RunWriter {
  /** Aborts with `RunCancelled` if another process asks for that, or with `RunHandedBack` if the claim is lost. */
  readonly signal: AbortSignal;
  /** The run as it was last saved, if it ever was. */
  read(): Promise<Run | undefined>;
  /** Stores a new run, or one that was cut short, as waiting. A complete run stays as it is. */
  queue(run: Run, options?: { shared?: boolean }): Promise<Run>;
  /** Reads the journal, and drops the run's events, since going through the journal tells them again. */
  rewind(): Promise<JournalEntry[]>;
  release(): Promise<void>;
}

export type WholeRun = { run: Run; journal: readonly JournalEntry[]; events: readonly NumberedEvent[] };

/** An unfinished run that no process has a claim on reads as interrupted, or as queued if workers answer for it. */
export interface RunStore extends RunWriter {
  /** Takes an id or a unique start of one. Throws an `InputError` if there is no such run. */
  get(id: string): Promise<Run>;
  /** Takes a whole id. Undefined if there is no such run. */
  statusOf(id: string): Promise<Run["status"] | undefined>;
  /** Newest first. */
  list(): Promise<RunSummary[]>;
  /** Removes the run, its journal and its events, and returns the run. Takes ids as `get` does, and needs a claim. */
  delete(id: string): Promise<Run>;
  readJournal(runId: string): Promise<JournalEntry[]>;
  readEvents(runId: string, afterId?: number): Promise<NumberedEvent[]>;
  /** Throws a `RunElsewhereError` if there is a claim on the run already. */
  claim(id: string): Promise<RunClaim>;
  /** Stores the run as waiting for a worker. */
  enqueue(run: Run): Promise<void>;
  /** The unfinished runs that workers answer for, oldest first. */
  listEnqueued(): Promise<string[]>;
  requestCancel(id: string): Promise<void>;
  /** Adds a run from another store. False if its id is here already. */
  adopt(whole: WholeRun): Promise<boolean>;
  close(): Promise<void>;
}
