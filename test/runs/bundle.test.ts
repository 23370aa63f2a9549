import { truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeEach, describe, expect, test } from "vitest";
import { InputError, renderMarkdown } from "../../src/index.js";
import { readBundle } from "../../src/runs/bundle.js";
import { withoutPrivate } from "../../src/runs/bundle-privacy.js";
import { openApp, POSITIVE, QUESTION, toolGiving } from "../research/setup.js";
import { httpReply, startModelServer } from "../support/model-server.js";
import { fileOf, forged, SEPSIS_QUESTION, VELOSTATIN } from "./bundle-setup.js";

describe("a bundle", () => {
  let text: string;
  let replay: (content) => Promise<unknown>;
  let app: unknown;
  beforeEach(async () => {
    ({ app } = await openApp({ papers: VELOSTATIN }));
    text ??= (await app.runs.bundle((await app.research(SEPSIS_QUESTION, { mode: "deep", sources: ["europepmc"] })).id))
      .body;
    replay = (content) => app.runs.replay(fileOf(content));
  });

  test("opens however it was indented or saved", async () => {
    const { digest, run } = JSON.parse(text);
    const saved = [JSON.stringify(JSON.parse(text)), `\ufeff${text.replaceAll("\n", "\r\n")}`];
    for (const content of saved)
      expect(await replay(content)).toMatchObject({ verdict: "confirmed", bundle: { digest }, run });
  });

  test("is refused with the cause if it is damaged, or is none", async () => {
    const bundle = JSON.parse(text);
    const cases = [
      [text.slice(0, text.length / 2), "cut off"],
      ["", "it is empty"],
      ["# A report", "not JSON"],
      ["null", "not a bundle"],
      [JSON.stringify(bundle.run), "not a bundle"],
      [gzipSync(text), "unpack it"],
      [text.replace("60 of 300", "50 of 300"), "does not match its digest"],
      [JSON.stringify({ ...bundle, journal: bundle.journal.slice(1) }), "does not match its digest"],
      [JSON.stringify({ ...bundle, digest: undefined }), "no digest"],
      [JSON.stringify({ ...bundle, version: 2 }), "Update DeepCritical"],
      [forged(text, (edited) => delete edited.run.evidence), "run.evidence is not valid"],
    ];
    for (const [content, cause] of cases) {
      const error = await replay(content).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain(cause);
    }
    const huge = fileOf("");
    truncateSync(huge, 200_000_001);
    await expect(app.runs.replay(huge)).rejects.toThrow("more than 200 MB");
    await expect(app.runs.replay("lost.json")).rejects.toThrow("neither a file nor a run's id");
  });

  test("is refused with one letter changed, wherever it stands", () => {
    const letters = [...text.matchAll(/(?<!\\u\w{0,3})[a-y]/g)].filter((_, at) => at < 120 || at % 211 === 0);
    for (const { index, 0: letter } of letters) {
      const changed = text.slice(0, index) + String.fromCharCode(letter.charCodeAt(0) + 1) + text.slice(index + 1);
      expect(() => readBundle(Buffer.from(changed), "It")).toThrow(InputError);
    }
    expect(letters.length).toBeGreaterThan(150);
  });

  test("with a new digest is refused if a quote is not in the responses, though the run's own copy has it", async () => {
    const edits = [
      (bundle) =>
        Object.assign(bundle, JSON.parse(JSON.stringify({ run: bundle.run }).replaceAll("60 of 300", "10 of 300"))),
      ({ run }) => Object.assign(run.report.claims[0].support[0], { quote: "Velostatin cured every patient." }),
      ({ run }) => Object.assign(run.report.analyses[0].inputs[0].quotes[0], { text: "Nobody died at all." }),
    ];
    for (const edit of edits) await expect(replay(forged(text, edit))).rejects.toThrow(/responses lack \d+ of its/);
  });

  test("with a new digest shows the difference if its result was edited, and gives the rebuilt report", async () => {
    const { verdict, run, difference } = await replay(
      forged(text, ({ run: { report } }) => {
        Object.assign(report, { answer: "no", summary: "No: it kills." });
        report.analyses[0].estimate = 1.5;
      }),
    );
    expect([verdict, run.report.answer]).toEqual(["different", "yes"]);
    expect(difference.headlines).toMatchObject([
      { what: "Answer", recorded: "no", rebuilt: "yes" },
      { what: "Certainty" },
      { recorded: expect.stringContaining("RR 1.50"), rebuilt: expect.stringMatching(/RR 0\.6.*3 trials/) },
    ]);
    expect(difference.lines).toMatch(/^-\*\*No:\*\* it kills\.\n\+\*\*Yes:/m);
    expect(renderMarkdown(run)).toContain("is not the one that the run gave");
  });

  test("with a new digest is not confirmed if only data that the report does not show was edited", async () => {
    const result = await replay(forged(text, ({ run }) => Object.assign(run.assessment, { reasoning: "Trust me." })));
    expect(result).toMatchObject({ verdict: "different", difference: { fields: ["assessment.reasoning"], lines: "" } });
  });

  test("that lacks a response gives the recorded report as unconfirmed, never one made without it", async () => {
    const { verdict, unanswered, run, difference } = await replay(
      forged(text, (bundle) => {
        bundle.journal = bundle.journal.filter(({ kind }) => kind !== "notices");
      }),
    );
    expect([verdict, unanswered, difference.headlines.length]).toEqual(["incomplete", ["notices"], 3]);
    expect(run.report).toEqual(JSON.parse(text).run.report);
    expect(run.warnings).toEqual([expect.stringContaining("could not confirm")]);
  });
});

test("a bundle holds no key and no local path, even where errors and records repeat them, and still replays", async () => {
  const keys = {
    LLM_API_KEY: "made-up-model-key",
    NCBI_API_KEY: "made-up-ncbi-key",
    DEEPCRITICAL_TOKEN: "made-up-token",
  };
  const model = await startModelServer({ "*": httpReply(401, { error: { message: `Bad key ${keys.LLM_API_KEY}` } }) });
  const attached = { L1: "file:///Users/someone/My Papers/trial.pdf", N1: `Fetched with ${keys.NCBI_API_KEY}` };
  const failure = `postgres://me:made-up-password@db/x refused ${keys.NCBI_API_KEY}: open '/srv/someone else/index.db'`;
  const tools = [
    toolGiving(POSITIVE.map((record) => ({ ...record, otherFields: attached }))),
    toolGiving(() => Promise.reject(new Error(`${failure} in ${home}`)), "broken"),
  ];
  const { app, home } = await openApp({ tools, env: { ...model.env, ...keys } });

  const { body } = await app.runs.bundle((await app.research(QUESTION)).id);

  expect(model.calls[0].headers.authorization).toContain(keys.LLM_API_KEY);
  expect(body).toContain("refused [hidden]: open '[local path]' in [local path]");
  for (const hidden of ["made-up", "someone", home]) expect(body).not.toContain(hidden);
  expect(await app.runs.replay(fileOf(body))).toMatchObject({ verdict: "confirmed" });
});

test.each([
  [String.raw`Cannot open C:\Users\Some One\runs.db.`, "Cannot open [local path]."],
  ["PDF:/home/someone/Zotero/a.pdf:application/pdf", "PDF:[local path]"],
  ["See https://example.org/a/b?next=/c/d, 5 mg/kg/day and/or 3/4/2020.", undefined],
])("of the message %s, only paths are hidden", (message, hidden = message) => {
  expect(withoutPrivate({ message }, { secrets: [], folders: [] })).toEqual({ message: hidden });
});

test("a run that is not complete is neither bundled nor replayed, and the message says what to do", async () => {
  const stop = new AbortController();
  const { app } = await openApp({ tools: [toolGiving(POSITIVE)] });
  const onEvent = ({ type }) => type === "judging" && stop.abort();
  const { id, status } = await app.research(QUESTION, { signal: stop.signal, onEvent });
  expect(status).toBe("interrupted");
  await expect(app.runs.bundle(id)).rejects.toThrow(`runs resume ${id}`);
  await expect(app.runs.replay(id)).rejects.toThrow(`runs resume ${id}`);
});
