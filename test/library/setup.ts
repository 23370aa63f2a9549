import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, onTestFinished, test } from "vitest";
import { openLibrary } from "../../src/library/library.js";
import { testNeeding } from "../support/needs.js";
import { freshSchema, postgresMissing, postgresTest } from "../support/postgres.js";
import { sharedDataMissing } from "../support/shared-data.js";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

/** A library in a fresh home that holds `rows`, with ways to add to it. */
export async function libraryOf(rows = [], { embeddings, url } = {}) {
  const home = scratchFolder();
  const library = await openLibrary(home, embeddings, url);
  onTestFinished(() => library.close());
  const write = (name, content) => {
    writeFileSync(join(home, name), content);
    return join(home, name);
  };
  const importText = async (content, options) => (await library.import([write("file", content)], options)).files[0];
  const importRows = (more, options) => importText(jsonLines(more), options);
  const openAgain = async (otherEmbeddings) => {
    const again = await openLibrary(home, otherEmbeddings, url);
    onTestFinished(() => again.close());
    return again;
  };
  if (rows.length > 0) await importRows(rows);
  return { home, library, write, importText, importRows, openAgain };
}

export const postgresLibraryOf = async (rows, options) => libraryOf(rows, { url: await freshSchema(), ...options });

/** Declares the same tests once for each database. */
export function onBothDatabases(declare) {
  describe("SQLite", () => declare({ test, sharedTest: testNeeding(sharedDataMissing), libraryOf }));
  describe("PostgreSQL", () =>
    declare({
      test: postgresTest,
      sharedTest: testNeeding(postgresMissing ?? sharedDataMissing),
      libraryOf: postgresLibraryOf,
    }));
}

/** Consonants that neither repeat nor compress, the same for the same seed. */
export function noise(length, seed = "") {
  const letters = "bcdfghjklmnpqrtvwxz";
  const bytes = createHash("shake256", { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte) => letters[byte % letters.length]).join("");
}

const TOPICS = [/heart|myocardial/i, /kidney|renal/i, /migraine|headache/i];

/** An embedding service that knows three topics, and lists the texts that it was given. */
export function topicModel(size = 4) {
  const embedded = [];
  const vectorOf = (text) => {
    const named = TOPICS.map((topic) => Number(topic.test(text)));
    const vector = new Float32Array(size);
    vector.set([...named, 0.01]);
    return vector.map((value) => value / Math.hypot(...named, 0.01));
  };
  return {
    local: true,
    embedded,
    prepare: async () => `topics-${size}`,
    async embed(texts) {
      embedded.push(...texts);
      return texts.map(vectorOf);
    },
  };
}
