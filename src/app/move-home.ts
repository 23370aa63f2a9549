import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Tally } from "../domain/embeddings.js";
import { ConfigurationError, InputError, messageOf } from "../domain/errors.js";
import { closeDatabase, copyDatabase } from "../io/database.js";
import { databaseName } from "../io/postgres-faults.js";
import { type Copied, type CopyOptions, copyLibrary } from "../library/copy-library.js";
import { LIBRARY_FILE, openLibraryDatabase } from "../library/open-database.js";
import type { RunStore, WholeRun } from "../runs/run-store.js";
import { openRunStore } from "../runs/sql-run-store.js";
import type { Settings } from "./settings.js";

const RUNS_FILE = "runs.db";

export type MoveOptions = CopyOptions & {
  /** The data folder to read. Default: `DEEPCRITICAL_HOME`. */
  from?: string;
  onRuns?: (progress: Tally) => void;
};

export type Moved = {
  from: string;
  /** The server and database, with no user or password. */
  to: string;
  records: Copied;
  runs: Copied & { unreadable: { id: string; reason: string }[] };
};

/** Adds a data folder's library and runs to the PostgreSQL database. What is there already is not added again. */
export async function moveHome(settings: Settings, options: MoveOptions = {}): Promise<Moved> {
  const url = settings.DEEPCRITICAL_DATABASE_URL;
  if (!url) {
    throw new ConfigurationError(
      "There is no database to import into. Set DEEPCRITICAL_DATABASE_URL, such as postgres://localhost/deepcritical.",
    );
  }
  const from = resolve(options.from || settings.DEEPCRITICAL_HOME);
  const files = [LIBRARY_FILE, RUNS_FILE].filter((file) => existsSync(join(from, file)));
  if (files.length === 0) {
    throw new InputError(`${from} holds no ${LIBRARY_FILE} or ${RUNS_FILE}. Name the data folder with --from.`);
  }
  const undo: (() => Promise<void>)[] = [];
  const closing = async <Resource>(opening: Promise<Resource>, close: (resource: Resource) => Promise<void>) => {
    const resource = await opening;
    undo.unshift(() => close(resource));
    return resource;
  };
  try {
    const library = await closing(openLibraryDatabase(from, url), closeDatabase);
    const runs = await closing(openRunStore(from, url), (store) => store.close());
    // Opening an older release's files would migrate them, so copies are read.
    const copy = await closing(mkdtemp(join(tmpdir(), "deepcritical-move-")), (path) => rm(path, { recursive: true }));
    for (const file of files) await copyDatabase(join(from, file), join(copy, file));
    const namingSource = (error: unknown): never => {
      throw error instanceof ConfigurationError ? new InputError(error.message.replace(copy, from)) : error;
    };
    const oldLibrary = await closing(openLibraryDatabase(copy).catch(namingSource), closeDatabase);
    const oldRuns = await closing(openRunStore(copy).catch(namingSource), (store) => store.close());
    return {
      from,
      to: databaseName(url),
      runs: await copyRuns(oldRuns, runs, options),
      records: await copyLibrary(oldLibrary, library, options),
    };
  } finally {
    for (const step of undo) await step();
  }
}

async function copyRuns(source: RunStore, target: RunStore, { signal, onRuns }: MoveOptions): Promise<Moved["runs"]> {
  const summaries = (await source.list()).reverse();
  const copied: Moved["runs"] = { read: 0, added: 0, unreadable: [] };
  for (const [place, { id }] of summaries.entries()) {
    signal?.throwIfAborted();
    const whole = await readWhole(source, id).catch((error: unknown) => {
      copied.unreadable.push({ id, reason: messageOf(error) });
    });
    if (whole) {
      copied.read += 1;
      if (await target.adopt(whole)) copied.added += 1;
    }
    onRuns?.({ done: place + 1, total: summaries.length });
  }
  return copied;
}

async function readWhole(store: RunStore, id: string): Promise<WholeRun> {
  return { run: await store.get(id), journal: await store.readJournal(id), events: await store.readEvents(id) };
}
