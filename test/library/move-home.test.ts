import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { moveHome } from "../../src/app/move-home.js";
import { parseSettings } from "../../src/app/settings.js";
import { freshSchema, postgresTest } from "../support/postgres.js";
import { libraryOf, postgresLibraryOf, scratchFolder, topicModel } from "./setup.js";

const ROWS = [
  { pmid: 1, title: "Myocardial infarction" },
  { pmid: 2, title: "Renal failure" },
  { doi: "10.1/supplement", title: "Sumatriptan for headache", abstract: "Pain fell." },
  { doi: "10.1/supplement", title: "Gout in older sailors", abstract: "Toes swelled." },
];
const ids = (records) => records.map(({ id }) => id);
const move = (home, url, options) =>
  moveHome(parseSettings({ DEEPCRITICAL_HOME: home, DEEPCRITICAL_DATABASE_URL: url }), options);
const checksum = (home) =>
  createHash("sha256")
    .update(readFileSync(join(home, "library.db")))
    .digest("hex");

async function emptyTarget(embeddings, rows = []) {
  const url = await freshSchema();
  return { url, ...(await postgresLibraryOf(rows, { url, embeddings })) };
}

postgresTest("records keep their ids, order and vectors, and a second move adds only what is new", async () => {
  const source = await libraryOf(ROWS, { embeddings: topicModel() });
  await source.library.remove(["2"]);
  const model = topicModel();
  const { url, library, importRows } = await emptyTarget(model);
  const before = checksum(source.home);

  expect((await move(source.home, url)).records).toEqual({ read: 3, added: 3 });
  expect((await move(source.home, url)).records).toEqual({ read: 3, added: 0 });

  expect(checksum(source.home)).toBe(before);
  expect(await library.list()).toEqual(await source.library.list());
  expect(await importRows([ROWS[0], ROWS[2], ROWS[3]])).toMatchObject({ added: 0 });
  expect(ids(await library.search("heart"))).toEqual(["pmid:1"]);
  expect(model.embedded).toEqual(["heart"]);

  await source.importRows([{ pmid: 5, title: "Renal colic" }]);
  expect((await move(source.home, url)).records).toEqual({ read: 4, added: 1 });
  expect(ids(await library.search("kidney"))).toEqual(["pmid:5"]);
});

postgresTest("a colleague's copies are merged, and vectors of another model are left out with a warning", async () => {
  const source = await libraryOf(ROWS.slice(0, 2), { embeddings: topicModel(8) });
  const { url, library } = await emptyTarget(topicModel(), [{ ...ROWS[1], doi: "10.1/renal" }]);
  const warnings = [];

  const moved = await move(scratchFolder(), url, { from: source.home, onWarning: (text) => warnings.push(text) });

  expect(moved.records).toEqual({ read: 2, added: 1 });
  expect(warnings).toEqual([expect.stringMatching(/topics-8.*topics-4.*left out/)]);
  await library.import([]);
  expect(ids(await library.search("heart"))).toEqual(["pmid:1"]);
  expect(await library.search("kidney")).toMatchObject([{ citation: { pmid: "2", doi: "10.1/renal" } }]);
});

postgresTest("an interrupted move is finished by the next", async () => {
  const source = await libraryOf(Array.from({ length: 250 }, (_, n) => ({ pmid: n + 1, title: `Study ${n}` })));
  const { url, library } = await emptyTarget();
  const stop = new AbortController();

  await expect(move(source.home, url, { signal: stop.signal, onRecords: () => stop.abort() })).rejects.toThrow(/abort/);

  expect((await move(source.home, url)).records).toEqual({ read: 250, added: 50 });
  expect(await library.list({ limit: 250 })).toEqual(await source.library.list({ limit: 250 }));
});

postgresTest("a folder with no data, or a damaged file, is named", async () => {
  const [home, url] = [scratchFolder(), await freshSchema()];
  await expect(move(home, url)).rejects.toThrow(`${home} holds no library.db or runs.db`);
  writeFileSync(join(home, "library.db"), "Not a database. ".repeat(100));
  await expect(move(home, url)).rejects.toThrow(join(home, "library.db"));
});

test("with no database to move to, the setting is named", async () => {
  await expect(move(scratchFolder())).rejects.toThrow(/Set DEEPCRITICAL_DATABASE_URL/);
});

test.each(["12/hunter", "/hunter", "12?hunter", "#hunter", "a@b/hunter", "hunter/2"])(
  "the password %s, typed as it is, is refused and not shown",
  (password) => {
    const parse = () => parseSettings({ DEEPCRITICAL_DATABASE_URL: `postgres://ann:${password}@db.example/lab` });
    expect(parse).toThrow(/^(?!.*hunter).*%-encoded/);
  },
);

test.each(["postgresql://ann:a%2Fb@c@db.example:5433/lab?sslmode=require", "postgres:///lab?host=/run&user=ann@lab"])(
  "%s is accepted",
  (url) => expect(parseSettings({ DEEPCRITICAL_DATABASE_URL: url }).DEEPCRITICAL_DATABASE_URL).toBe(url),
);
