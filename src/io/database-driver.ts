import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import Database from "libsql";
import { ConfigurationError, messageOf } from "../domain/errors.js";

const LOCK_WAIT_MS = 30_000;
const LOCK_POLL_MS = 10;
const LOCKED = /database is locked/i;

const FAULTS: [RegExp, string][] = [
  [LOCKED, "is locked by another program. Try again when that program has finished."],
  [
    /not a database|malformed|corrupt/i,
    "is damaged. Restore it from a backup, or move it away to start with an empty one.",
  ],
  [/disk is full|ENOSPC/i, "cannot be written because the disk is full. Free some space and try again."],
  [
    /readonly|unable to open|disk I\/O|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT/i,
    "cannot be written. Check that its disk has space, or set DEEPCRITICAL_HOME to a folder that you can write to.",
  ],
];

/** Turns a fault that the user can mend into a `ConfigurationError`, and returns any other error as it is. */
export function explainFault(error: unknown, file: string): unknown {
  const advice = FAULTS.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
  return advice ? new ConfigurationError(`The database ${file} ${advice}`, { cause: error }) : error;
}

/** Kysely's SQLite dialect, on libsql. */
export class LibsqlDialect extends SqliteDialect {
  constructor(
    private readonly file: string,
    private readonly extensions: readonly string[],
  ) {
    super({ database: async () => connect(file, extensions) });
  }

  override createDriver(): Driver {
    return new LibsqlDriver(this.file, this.extensions);
  }
}

class LibsqlDriver extends SqliteDriver {
  constructor(
    private readonly file: string,
    extensions: readonly string[],
  ) {
    super({ database: async () => connect(file, extensions) });
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: (query) => this.executeWhenUnlocked(connection, query),
      streamQuery: (query, chunkSize) => connection.streamQuery(query, chunkSize),
    };
  }

  /** Takes the write lock at the start: a transaction that has already read cannot wait for it. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  /** SQLite rolls back by itself on a full disk, and a failed second rollback would hide that cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch((error: unknown) => {
      if (!/no transaction is active/.test(messageOf(error))) throw error;
    });
  }

  // SQLite's own busy_timeout blocks the thread, so a lock held elsewhere in this process would never be released.
  private async executeWhenUnlocked<Row>(
    connection: DatabaseConnection,
    query: CompiledQuery,
  ): Promise<QueryResult<Row>> {
    const deadline = Date.now() + LOCK_WAIT_MS;
    for (;;) {
      try {
        return await connection.executeQuery<Row>(query);
      } catch (error) {
        if (!LOCKED.test(messageOf(error)) || Date.now() > deadline) throw explainFault(error, this.file);
        await sleep(LOCK_POLL_MS);
      }
    }
  }
}

function connect(file: string, extensions: readonly string[]): SqliteDatabase {
  const database = new Database(file);
  for (const extension of extensions) {
    try {
      database.loadExtension(extension);
    } catch {
      // On a platform that it was not built for, only the queries that need it fail.
    }
  }
  // libsql aborts the process on a boolean, and on a Buffer that is not inside an array.
  const bindable = (values: readonly unknown[]): unknown[] =>
    values.map((value) => (typeof value === "boolean" ? Number(value) : value));
  return {
    close: () => database.close(),
    prepare(sql) {
      // A prepared statement that meets a lock stays open and blocks later commits; `exec` always finishes its own.
      if (/^(?:begin|commit|pragma \w+ =)/.test(sql)) {
        const run = (): { changes: number; lastInsertRowid: number } => {
          database.exec(sql);
          return { changes: 0, lastInsertRowid: 0 };
        };
        return { reader: false, run, all: () => [], iterate: () => [].values() };
      }
      const statement = database.prepare(sql);
      return {
        reader: statement.reader,
        all: (values) => statement.all(bindable(values)),
        run: (values) => statement.run(bindable(values)),
        iterate: (values) => statement.iterate(bindable(values)),
      };
    },
  };
}
