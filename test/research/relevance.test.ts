import { expect, test, vi } from "vitest";
import { MockJudgeHandler } from "../../src/index.js";
import { recordedRelevance } from "../../src/research/relevance.js";
import { openJournal } from "../../src/runs/journal.js";
import { paper } from "../support/evidence.js";
import { startEmbeddingsApi } from "../support/tiny-model.js";
import { openApp, toolGiving } from "./setup.js";

const QUESTION = "Does aspirin protect the heart?";
const FOUND = [
  paper("a", "Aspirin in chronic renal failure", "Aspirin was given to adults."),
  paper("b", "Aspirin in acute myocardial infarction", "Aspirin was given to adults."),
];

test("meaning orders the live results that a judge reads, and the order is journalled", async () => {
  const api = await startEmbeddingsApi();
  const orders = [];
  for (const env of [{}, api.env]) {
    const judge = new MockJudgeHandler();
    const assess = vi.spyOn(judge, "assess");
    const { app, journalOf } = await openApp({ tools: [toolGiving(FOUND)], judge, env });
    const journal = await journalOf(await app.research(QUESTION));
    const read = assess.mock.calls[0][1].map(({ id }) => id);
    expect(JSON.stringify(journal.find(({ key }) => key.includes("ranking/")))).toContain(JSON.stringify(read));
    orders.push(read);
  }

  expect(orders).toEqual([
    ["a", "b"],
    ["b", "a"],
  ]);
  expect(api.texts()).toHaveLength(3);
});

test("a model that fails is named once and not asked again, and keywords rank", async () => {
  const embeddings = { prepare: async () => "model", embed: vi.fn().mockRejectedValue(new Error("It broke.")) };
  const onWarning = vi.fn();
  const budget = { signal: new AbortController().signal };
  const journal = openJournal({ save: async () => {} });
  const order = recordedRelevance("infarction", { journal, budget, embeddings, onWarning });

  expect(await order(FOUND)).toEqual(["b", "a"]);
  expect((await order([...FOUND, paper("c", "Statins", "Text.")]))[0]).toBe("b");

  expect(onWarning.mock.calls).toEqual([["It broke. Results are ranked by keywords."]]);
  expect(embeddings.embed).toHaveBeenCalledOnce();
});
