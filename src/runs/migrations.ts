import type { Generated } from "kysely";
import type { Answer } from "../domain/judge.js";
import type { Run } from "../domain/run.js";
import type { Migration } from "../io/database.js";

/** `body` is JSON, in the format that `version` names. */
type Stored = { version: number; body: string };

export type RunTables = {
  runs: Stored & {
    id: string;
    question: string;
    status: Run["status"];
    created_at: string;
    previous_id: string | null;
    /** Copied from the body, so that a list need not read it. */
    mode: Run["mode"] | null;
    answer: Answer;
    /** 1 if the workers' queue answers for the run. */
    shared: Generated<number>;
    /** 1 once its driver is asked to stop. */
    cancel: Generated<number>;
  };
  journal: Stored & { run_id: string; key: string; position: number };
  events: Stored & { run_id: string; id: number };
};

export const RUN_MIGRATIONS: readonly Migration[] = [
  async ({ schema }) => {
    await schema
      .createTable("runs")
      .addColumn("id", "text", (column) => column.primaryKey().notNull())
      .addColumn("question", "text", (column) => column.notNull())
      .addColumn("status", "text", (column) => column.notNull())
      .addColumn("created_at", "text", (column) => column.notNull())
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .execute();
    await schema
      .createTable("journal")
      .addColumn("run_id", "text", (column) => column.notNull())
      .addColumn("key", "text", (column) => column.notNull())
      .addColumn("position", "integer", (column) => column.notNull())
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("journal_entry", ["run_id", "key"])
      .execute();
  },
  async ({ schema }) => {
    await schema
      .createTable("events")
      .addColumn("run_id", "text", (column) => column.notNull())
      .addColumn("id", "integer", (column) => column.notNull())
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("event", ["run_id", "id"])
      .execute();
    await schema.alterTable("runs").addColumn("pid", "integer").execute();
  },
  async ({ schema }) => {
    await schema.alterTable("runs").dropColumn("pid").execute();
    await schema.alterTable("runs").addColumn("previous_id", "text").execute();
    for (const flag of ["shared", "cancel"]) {
      await schema
        .alterTable("runs")
        .addColumn(flag, "integer", (column) => column.notNull().defaultTo(0))
        .execute();
    }
  },
  async (database) => {
    for (const name of ["mode", "answer"]) await database.schema.alterTable("runs").addColumn(name, "text").execute();
    const runs = database.withTables<RunTables>();
    // One at a time, since a body holds every abstract that its run read.
    for (const { id } of await runs.selectFrom("runs").select("id").execute()) {
      const { body } = await runs.selectFrom("runs").select("body").where("id", "=", id).executeTakeFirstOrThrow();
      await runs.updateTable("runs").set(listedIn(body)).where("id", "=", id).execute();
    }
  },
];

/** A damaged run must not keep the others from opening. */
function listedIn(body: string): Pick<RunTables["runs"], "mode" | "answer"> {
  try {
    const { mode, report } = JSON.parse(body) as Run;
    return { mode: mode ?? null, answer: report?.answer ?? null };
  } catch {
    return { mode: null, answer: null };
  }
}
