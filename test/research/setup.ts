import { onTestFinished, vi } from "vitest";
import { createDeepCritical, MockJudgeHandler } from "../../src/index.js";
import { openRunStore } from "../../src/runs/sql-run-store.js";
import { createWorkspace, PAPERS } from "../support/cli.js";
import { paper } from "../support/evidence.js";

export { QUESTION } from "../support/cli.js";

/** A model's reading of the question. */
export const PLAN = { intervention: ["sumatriptan"], condition: [], outcome: [], comparator: [] };

export const POSITIVE = PAPERS.map(({ pmid, title, abstract, year }) =>
  paper(`pmid:${pmid}`, title, abstract, { citation: { pmid, date: `${year}` } }),
);

/** A made-up trial of sumatriptan with the given findings. */
export const trialFinding = (id: string, patients: number, results: string, conclusion: string, extra = {}) =>
  paper(
    id,
    `Sumatriptan for acute migraine in ${id}: a randomized controlled trial`,
    `METHODS: We randomly assigned ${patients} adults with acute migraine to sumatriptan or placebo.\nRESULTS: ${results}\nCONCLUSIONS: ${conclusion}`,
    extra,
  );

export const NEGATIVE = ["Norway", "Chile", "Ghana", "Nepal"].map((place, index) =>
  trialFinding(
    place,
    2000 + index * 100,
    "Sumatriptan did not reduce headache compared with placebo (risk ratio 1.00, 95% CI 0.95 to 1.05).",
    "Sumatriptan is not effective for acute migraine.",
  ),
);

/** A user's own tool, which gives a fixed list or whatever a function makes of the search. */
export const toolGiving = (found, name = "mine") => ({
  name,
  search: vi.fn(async (...args) => (typeof found === "function" ? found(...args) : found)),
});

/** Finds one more trial with every search. */
export function endlessTool() {
  let count = 0;
  return toolGiving(() => [
    { ...POSITIVE[0], id: `own:${++count}`, citation: { ...POSITIVE[0].citation, pmid: `${count}` } },
  ]);
}

export const wantsMore = (round: number) => ({ sufficient: false, nextSearchQueries: [`sumatriptan dose${round}`] });
export const neverSatisfied = () => new MockJudgeHandler(Array.from({ length: 12 }, (_, round) => wantsMore(round)));

export const forever = () => new Promise<never>(() => {});
export const pmidsOf = ({ evidence }) => evidence.map(({ citation }) => citation.pmid).sort();

/** The app in an empty home, with every service pointed at a stand-in. */
export async function openApp({ tools, judge, env = {}, ...served } = {}) {
  const { home, services } = await createWorkspace(served);
  // Named here, so that a developer's .env cannot bring in a real model.
  const settings = { LLM_PROVIDER: "none", LLM_MODEL: "", HF_TOKEN: "", ...services.env, ...env };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const app = createDeepCritical({ home, tools, judge });
  onTestFinished(async () => {
    await app.close();
    vi.unstubAllEnvs();
  });
  async function journalOf({ id }) {
    const store = await openRunStore(home);
    return store.readJournal(id).finally(() => store.close());
  }
  return { app, home, services, journalOf };
}
