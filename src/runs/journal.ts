import { createHash } from "node:crypto";
import type { z } from "zod";
import {
  DeepCriticalError,
  JudgeError,
  ModelRefusedError,
  messageOf,
  RateLimitError,
  SearchError,
} from "../domain/errors.js";
import type { Usage } from "../domain/run.js";
import { redact } from "../io/secrets.js";
import type { JournalEntry } from "./journal-entry.js";

export type Effect<Value> = {
  kind: string;
  /** Everything that decides the outcome. Only its hash is stored. */
  request: unknown;
  schema: z.ZodType<Value>;
  /** Does the work and adds what it spends to `usage`. Messages and addresses in its result go through `hideSecrets`. */
  perform(usage: Usage, hideSecrets: (text: string) => string): Promise<unknown>;
};

export type Recorded<Value> = { at: string } & ({ value: Value; error?: undefined } | { error: DeepCriticalError });

/** The only way in which a run touches the outside world. An effect that is already recorded is not performed again. */
export interface Journal {
  /** A failed effect is an outcome like any other. Rejects only on interruption, or if the entry cannot be saved. */
  record<Value>(effect: Effect<Value>): Promise<Recorded<Value>>;
  /** A journal whose keys are kept apart from this one's, so that a request can be made a second time. */
  branch(name: string): Journal;
  /** The results so far of one kind of effect, in all branches, in an order that does not depend on timing. */
  values(kind: string): unknown[];
  /** What the run has spent so far, in all branches. */
  usage(): Usage;
}

type JournalOptions = {
  earlier?: readonly JournalEntry[];
  save(entry: JournalEntry): Promise<void>;
  /** An effect that this signal cuts short did not finish, and is left out. */
  signal?: AbortSignal;
  secrets?: readonly string[];
};

const ERRORS = [RateLimitError, SearchError, ModelRefusedError, JudgeError];

export const noUsage = (): Usage => ({ requests: 0, modelCalls: 0, inputTokens: 0, outputTokens: 0 });

export const hashOf = (request: unknown): string =>
  createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 24);

export function openJournal({ earlier = [], save, signal, secrets }: JournalOptions): Journal {
  const saved = new Map(earlier.map((entry) => [entry.key, entry]));
  const entries = new Map<string, Promise<JournalEntry>>();
  const finished: JournalEntry[] = [];
  const spent = noUsage();
  const hideSecrets = (text: string): string => redact(text, secrets);

  async function perform(key: string, effect: Effect<unknown>): Promise<JournalEntry> {
    signal?.throwIfAborted();
    const usage = noUsage();
    let outcome: JournalEntry["outcome"];
    try {
      outcome = { value: await effect.perform(usage, hideSecrets) };
    } catch (error) {
      const name = ERRORS.find((type) => error instanceof type)?.name ?? DeepCriticalError.name;
      outcome = { error: { name, message: hideSecrets(messageOf(error)) } };
    }
    // A value too may be only what was to hand when the signal came.
    signal?.throwIfAborted();
    const entry = { key, kind: effect.kind, at: new Date().toISOString(), outcome, usage };
    await save(entry);
    return entry;
  }

  async function obtain(key: string, effect: Effect<unknown>): Promise<JournalEntry> {
    const entry = saved.get(key) ?? (await perform(key, effect));
    for (const measure of Object.keys(spent) as (keyof Usage)[]) spent[measure] += entry.usage[measure];
    finished.push(entry);
    return entry;
  }

  const branch = (path: string): Journal => ({
    async record(effect) {
      const key = `${path}/${effect.kind}/${hashOf(effect.request)}`;
      const entry = entries.get(key) ?? obtain(key, effect);
      entries.set(key, entry);
      const { at, outcome } = await entry;
      if ("value" in outcome) return { at, value: effect.schema.parse(outcome.value) };
      const Failure = ERRORS.find(({ name }) => name === outcome.error.name) ?? DeepCriticalError;
      return { at, error: new Failure(outcome.error.message) };
    },
    branch: (name) => branch(`${path}/${name}`),
    values: (wanted) =>
      finished
        .filter(({ kind }) => kind === wanted)
        .sort((a, b) => (a.key < b.key ? -1 : 1))
        .flatMap(({ outcome }) => ("value" in outcome ? [outcome.value] : [])),
    usage: () => ({ ...spent }),
  });
  return branch("run");
}
