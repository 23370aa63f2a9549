import { execFile } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { closeDatabase, openDatabase } from "../../src/io/database.js";
import { scratchFolder } from "../library/setup.js";

const step = (statement) => (database) => sql.raw(statement).execute(database);
const create = step("create table notes (n integer)");
const insert = step("insert into notes values (1)");

async function notesIn(file, migrations) {
  const database = await openDatabase(file, migrations);
  const rows = await database.selectFrom("notes").selectAll().execute();
  await closeDatabase(database);
  return rows.map(({ n }) => n);
}

test("each migration runs once, and a failed one leaves nothing behind", async () => {
  const file = join(scratchFolder(), "new/home/a.db");
  expect(await notesIn(file, [create])).toEqual([]);
  await expect(notesIn(file, [create, insert, step("nonsense")])).rejects.toThrow(/syntax/);
  expect(await Promise.all([1, 2, 3].map(() => notesIn(file, [create, insert])))).toEqual([[1], [1], [1]]);
  await expect(notesIn(file, [create])).rejects.toThrow(/newer release.*Upgrade/);
});

test("a closed database is whole in its one file", async () => {
  const folder = scratchFolder();
  await notesIn(join(folder, "a.db"), [create, insert]);
  copyFileSync(join(folder, "a.db"), join(folder, "b.db"));
  expect(await notesIn(join(folder, "b.db"), [step("nonsense"), step("nonsense")])).toEqual([1]);
});

test("a damaged file and a home that cannot be written are named with the fix", async () => {
  const file = join(scratchFolder(), "a.db");
  writeFileSync(file, "words ".repeat(500));
  await expect(notesIn(file, [create])).rejects.toThrow(/a\.db is damaged\. Restore/);
  await expect(notesIn(join(file, "a.db"), [create])).rejects.toThrow(/cannot be written.*set DEEPCRITICAL_HOME/);
});

test("several processes open a fresh home and write at once", { timeout: 60_000 }, async () => {
  const file = join(scratchFolder(), "home/a.db");
  const script = `
    import { sql } from "kysely";
    import { openDatabase } from "./src/io/database.ts";
    const database = await openDatabase(process.argv[1], [(d) => sql\`create table notes (n integer)\`.execute(d)]);
    for (let n = 0; n < 20; n++) {
      await database.transaction().execute((t) => t.insertInto("notes").values({ n: true }).execute());
    }`;
  const args = ["--import", "tsx", "--input-type=module", "-e", script, file];
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args)));
  expect(await notesIn(file, [create])).toEqual(Array(60).fill(1));
});
