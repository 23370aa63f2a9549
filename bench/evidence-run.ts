// One run on `records` papers through the library's interface, in a process of its own. It prints what the run cost.
import { createDeepCritical, type Evidence, type SearchTool } from "../dist/index.js";
import { CASES, literatureOfSize } from "./run-cases.js";

const records = Number(process.argv[2]);

function toolWith(count: number): SearchTool {
  const evidence = literatureOfSize(count).papers.map(
    ({ pmid, doi, title, abstract, year, journal, authors, publication_types }) =>
      ({
        id: `pmid:${pmid}`,
        content: abstract,
        citation: { source: "own", title, authors, date: `${year}`, journal, pmid, doi },
        publicationTypes: publication_types,
        retracted: false,
      }) as Evidence,
  );
  return { name: "own", search: async () => evidence };
}

async function research(count: number, sources: string[]) {
  const app = createDeepCritical({ tools: [toolWith(count)] });
  return app.research(CASES[0].question, { sources }).finally(() => app.close());
}

function heapMb(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

// What a process pays once would hide how the rest grows.
await research(20, ["own"]);
const [heapBefore, cpuBefore] = [heapMb(), process.cpuUsage()];
const run = await research(records, ["own", "pubmed", "clinicaltrials"]);
const { user, system } = process.cpuUsage(cpuBefore);
const cost = {
  cpuMs: (user + system) / 1000,
  heldMb: heapMb() - heapBefore,
  peakMb: process.resourceUsage().maxRSS / 1000,
  papers: run.evidence.filter(({ registration }) => !registration).length,
  trials: run.trialCheck?.trials.length ?? 0,
  pooled: run.report?.analyses[0]?.held.trials ?? 0,
};
export type Cost = typeof cost;
console.log(JSON.stringify(cost));
