import { createServer } from "node:net";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { closeDatabase } from "../../src/io/database.js";
import { openPostgres } from "../../src/io/postgres.js";
import { DatabaseUnreachableError } from "../../src/io/postgres-faults.js";
import { cutConnections, freshDatabase, postgresTest } from "../support/postgres.js";

const step = (statement) => async (database) => void (await sql.raw(statement).execute(database));
const STEPS = [step("create table notes (id integer)"), step("insert into notes values (1)")];
const countNotes = async (database) => (await sql`select count(*) from notes`.execute(database)).rows[0].count;

postgresTest("applies each step once when several start together, and refuses a newer schema", async () => {
  const url = await freshDatabase();
  const [other, ...opened] = await Promise.all([
    openPostgres(url, "other", [step("create table others (id integer)")]),
    ...[1, 2, 3].map(() => openPostgres(url, "notes", STEPS)),
  ]);
  expect(await countNotes(other)).toBe(1);
  await Promise.all([other, ...opened].map(closeDatabase));
  await expect(openPostgres(url, "notes", STEPS.slice(0, 1))).rejects.toThrow(/newer release/);
});

postgresTest("a cut connection fails its transaction with the cause, and the next query works", async () => {
  const url = await freshDatabase();
  const database = await openPostgres(url, "notes", STEPS);
  await Promise.all([countNotes(database), countNotes(database)]);
  const cutShort = database.transaction().execute(async (transaction) => {
    await STEPS[1](transaction);
    await cutConnections(url);
    await STEPS[1](transaction);
  });
  await expect(cutShort).rejects.toThrow(DatabaseUnreachableError);
  expect(await countNotes(database)).toBe(1);
  await closeDatabase(database);
});

postgresTest("names a missing database and an unknown user", async () => {
  const url = new URL(await freshDatabase());
  await expect(openPostgres(`${url}_gone`, "notes", STEPS)).rejects.toThrow(/_gone does not exist. Create it/);
  url.username = "no_such_user";
  await expect(openPostgres(url.href, "notes", STEPS)).rejects.toThrow(/Correct .* in DEEPCRITICAL_DATABASE_URL/);
});

test("a server that hangs up is named without the password", async () => {
  const server = createServer((socket) => socket.destroy());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `127.0.0.1:${server.address().port}/lab`;
  const error = await openPostgres(`postgres://ann:hunter2@${address}`, "notes", STEPS).catch((thrown) => thrown);
  server.close();
  expect(error.message).toContain(`${address} cannot be reached`);
  expect(error.message).not.toContain("hunter2");
});
