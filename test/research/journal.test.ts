import { expect, test } from "vitest";
import { MockJudgeHandler, renderMarkdown } from "../../src/index.js";
import { storedText } from "../support/cli.js";
import { assessmentReply, httpReply, startModelServer } from "../support/model-server.js";
import { openApp, PLAN, POSITIVE, QUESTION, toolGiving } from "./setup.js";

test("every search and model call is journalled, under keys that do not depend on who answers first", async () => {
  const server = await startModelServer({ plan: PLAN, assessment: assessmentReply() });
  let slow = "first";
  const tools = ["first", "second"].map((name, index) =>
    toolGiving(async () => {
      if (name === slow) await new Promise((resolve) => setTimeout(resolve, 30));
      return POSITIVE.slice(index * 2, index * 2 + 2);
    }, name),
  );
  const { app, journalOf } = await openApp({ tools, env: server.env });

  const one = await app.research(QUESTION);
  const modelCalls = server.calls.length;
  slow = "second";
  const two = await app.research(QUESTION);

  const [keys, keysAgain] = await Promise.all(
    [one, two].map(async (run) => (await journalOf(run)).map(({ key }) => key)),
  );
  expect(keysAgain).not.toEqual(keys);
  expect(keysAgain.toSorted()).toEqual(keys.toSorted());
  expect(two.report).toEqual(one.report);
  const count = (kind) => keys.filter((key) => key.includes(`/${kind}/`)).length;
  expect([count("search"), count("model")]).toEqual([one.searches.length, modelCalls]);
});

test("no key is kept or shown, wherever a user's tool or judge puts it", async () => {
  const key = "hush/hush+1";
  const linked = { ...POSITIVE[0], citation: { ...POSITIVE[0].citation, url: "https://example.org/1?token=hush2" } };
  const chatty = toolGiving((query, _max, { onSearch }) => {
    onSearch({ query: `${query}&auth=${encodeURIComponent(key)}`, total: 1, warnings: [`${key} expires soon.`] });
    return [linked];
  });
  const broken = toolGiving(() => Promise.reject(new Error(`GET /?api_key=hush3 with ${key}`)), "broken");
  const judge = new MockJudgeHandler({ fallbacks: [{ from: "my-model", reason: `Bad key ${key}` }] });
  const { app, home } = await openApp({ tools: [chatty, broken], judge, env: { NCBI_API_KEY: key } });
  const events = [];

  const run = await app.research(QUESTION, { onEvent: (event) => events.push(event) });
  const searched = await app.search("sumatriptan");

  for (const { warnings } of [run, searched]) expect(warnings).toContain("mine: [hidden] expires soon.");
  expect(JSON.stringify([run, searched, events]) + renderMarkdown(run)).not.toContain("hush");
  expect(storedText(home)).toContain("expires soon");
  expect(storedText(home)).not.toContain("hush");
});

test("a failure is journalled without the body of the reply", async () => {
  const server = await startModelServer({ "*": httpReply(400, { error: { message: "account of ACME-7" } }) });
  const { app, home, journalOf } = await openApp({ tools: [toolGiving(POSITIVE)], env: server.env });
  const failures = (await journalOf(await app.research(QUESTION))).flatMap(({ outcome }) => outcome.error ?? []);
  expect(failures[0]).toEqual({ name: "JudgeError", message: expect.stringContaining("HTTP 400") });
  expect(storedText(home)).not.toContain("ACME-7");
});
