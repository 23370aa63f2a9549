import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { exportRun } from "../../src/index.js";
import { openApp } from "../research/setup.js";

const RELEASED = fileURLToPath(new URL("../fixtures/released", import.meta.url));
const releases = readdirSync(RELEASED, { withFileTypes: true }).flatMap((each) =>
  each.isDirectory() ? each.name : [],
);

// A later release may word or weigh things otherwise, so only what was stored is held to its values.
describe.each(releases)("what release %s stored", (release) => {
  const bundle = join(RELEASED, release, "run.bundle.json");
  const { run: recorded, digest } = JSON.parse(readFileSync(bundle, "utf8"));
  const quotes = recorded.report.claims.flatMap(({ support }) => support.map(({ quote }) => quote));

  async function openCopy() {
    const { app, home } = await openApp();
    cpSync(join(RELEASED, release, "home"), home, { recursive: true });
    return app;
  }

  test("its complete run is shown whole, and exported", async () => {
    const run = await (await openCopy()).runs.get(recorded.id);
    expect(run).toMatchObject(recorded);
    expect(run.report.analyses[0]).toMatchObject({ measure: "RR", k: 4, estimate: expect.closeTo(0.903, 3) });
    for (const format of ["md", "html", "ris", "bibtex", "csv"]) {
      const { body } = await exportRun(run, format);
      for (const { citation } of recorded.evidence) expect(body).toContain(citation.pmid ?? citation.pmcid);
    }
    expect((await exportRun(run, "docx")).body.length).toBeGreaterThan(1000);
  });

  test("its library is whole, and can be searched", async () => {
    const { library } = await openCopy();
    const hits = await library.search("remdesivir", { keyword: true });
    expect(await library.count()).toBe(12);
    expect(hits.map(({ content }) => content)).toEqual(
      expect.arrayContaining(recorded.evidence.map(({ content }) => content)),
    );
  });

  test("its runs are listed, and can be resumed and updated", async () => {
    const { runs } = await openCopy();
    const listed = await runs.list();
    expect(listed.map(({ status }) => status)).toEqual(["interrupted", "complete"]);
    expect(listed[1]).toMatchObject({ mode: recorded.mode, answer: recorded.report.answer });
    const resumed = await runs.resume(listed[0].id);
    expect(resumed).toMatchObject({ id: listed[0].id, status: "complete" });
    expect(resumed.evidence.length).toBeGreaterThan(0);
    expect((await runs.update(recorded.id)).changes).toMatchObject({ answerWas: recorded.report.answer, removed: [] });
  });

  test("its bundle and its stored run are replayed: every quote is found, and any difference is shown", async () => {
    const { runs } = await openCopy();
    const replays = [await runs.replay(bundle), await runs.replay(recorded.id)];
    expect(replays[0].bundle.digest).toBe(digest);
    expect(quotes.length).toBeGreaterThan(0);
    for (const { verdict, run, difference, unanswered, quotes: check } of replays) {
      expect(run).toMatchObject({ question: recorded.question, status: "complete" });
      expect(verdict === "confirmed").toBe(!difference && unanswered.length === 0);
      expect(check.notFound).toEqual([]);
      expect(check.checked).toBeGreaterThanOrEqual(new Set(quotes).size);
    }
  });
});
