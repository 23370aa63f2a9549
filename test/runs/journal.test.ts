import { expect, test, vi } from "vitest";
import { z } from "zod";
import { RateLimitError } from "../../src/domain/errors.js";
import { openJournal } from "../../src/runs/journal.js";

const effect = (request, perform) => ({ kind: "search", request, schema: z.number(), perform });

function journalWith(options = {}) {
  const saved = [];
  return { saved, journal: openJournal({ save: async (entry) => void saved.push(entry), ...options }) };
}

// Stored runs hold these keys. If this fails, raise JOURNAL_VERSION and keep reading the old ones.
test("a key is its branch, its kind and a hash of its request", async () => {
  const { journal, saved } = journalWith();
  await journal.branch("round-1").record(effect(["pubmed", "aspirin"], async () => 1));
  expect(saved[0].key).toBe("run/round-1/search/3640f4e0f80bedc1a2d7f125");
});

test("an effect is performed once in each branch", async () => {
  const { journal } = journalWith();
  const perform = vi.fn(async () => 1);
  await Promise.all([journal, journal, journal.branch("again")].map((one) => one.record(effect("a", perform))));
  expect(perform).toHaveBeenCalledTimes(2);
});

test("saved entries give back values, failures and usage, with nothing performed", async () => {
  const { journal, saved } = journalWith();
  const found = await journal.record(effect("a", async (usage) => ++usage.requests));
  await journal.record(effect("b", () => Promise.reject(new RateLimitError("Slow down."))));
  const again = journalWith({ earlier: JSON.parse(JSON.stringify(saved)) }).journal;
  const perform = vi.fn();

  expect(await again.record(effect("a", perform))).toEqual(found);
  expect((await again.record(effect("b", perform))).error).toBeInstanceOf(RateLimitError);
  expect([perform.mock.calls, again.usage().requests]).toEqual([[], 1]);
});

test("an effect that is interrupted is left out", async () => {
  const interrupt = new AbortController();
  const { journal, saved } = journalWith({ signal: interrupt.signal });
  const cutShort = async () => {
    interrupt.abort();
    throw new Error("Cut short.");
  };
  await expect(journal.record(effect("a", cutShort))).rejects.toThrow(/aborted/);
  expect(saved).toEqual([]);
});
