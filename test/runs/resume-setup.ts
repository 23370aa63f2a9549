import { onTestFinished } from "vitest";
import { renderMarkdown } from "../../src/index.js";
import { LEDGER, picks } from "../agents/setup.js";
import { openApp, PLAN } from "../research/setup.js";
import { PAPERS, QUESTION } from "../support/cli.js";
import { assessmentReply, callTools, startModelServer } from "../support/model-server.js";
import { startOpenTargets } from "../support/open-targets-stand-in.js";
import { study } from "../support/registered-trials.js";
import { SEPSIS_QUESTION, VELOSTATIN } from "./bundle-setup.js";

const SENTENCE = "Given by the oral route, sumatriptan is effective for acute migraine.";
const SUPPORT = { evidenceId: `pmid:${PAPERS[0].pmid}`, quote: SENTENCE };
const DRAFT = { claims: [{ text: SENTENCE, support: [SUPPORT], stance: "yes", theme: null }], summary: null };

/** Serves the replies in order, but answers a call that comes again as it did the first time. */
function steadily(replies) {
  const given = new Map();
  return ({ prompt, results }) => {
    const call = JSON.stringify([prompt, results]);
    if (!given.has(call)) given.set(call, replies[Math.min(given.size, replies.length - 1)]);
    return given.get(call);
  };
}

const startModel = () =>
  startModelServer({
    plan: PLAN,
    ledger: LEDGER,
    manager: steadily(picks("searcher", "judge", "reporter")),
    search: steadily([callTools(["search", { query: "sumatriptan rectal" }]), "Done."]),
    assessment: assessmentReply(),
    draft: DRAFT,
  });

async function startMigraineTargets() {
  const openTargets = await startOpenTargets({
    diseases: [{ id: "EFO_0000001", name: "migraine", targets: { GENE1: { genetic_association: 0.9 } } }],
    drugs: [{ name: "sumatriptan", acts: { GENE1: "AGONIST" }, stages: { migraine: "PHASE_2" } }],
  });
  onTestFinished(openTargets.close);
  return openTargets;
}

const CASES = {
  simple: { question: QUESTION, sources: ["europepmc", "clinicaltrials"], hasModel: true },
  magentic: { question: QUESTION, sources: ["europepmc"], hasModel: true },
  deep: { question: SEPSIS_QUESTION, sources: ["europepmc"], papers: VELOSTATIN },
  repurpose: { question: "migraine", sources: ["europepmc"] },
};

export const MODES = Object.keys(CASES);

/** An app with stand-ins for all that a run in `mode` uses. */
export async function openMode(mode: string) {
  const { question, sources, hasModel, papers = PAPERS } = CASES[mode];
  const [model, targets] = await Promise.all([startModel(), startMigraineTargets()]);
  const settings = { ...(hasModel && model.env), OPENTARGETS_BASE_URL: targets.url };
  const opened = await openApp({ env: settings, papers, trials: [study(1)] });
  const { app, home, services } = opened;
  const isRepurposing = mode === "repurpose";
  return {
    ...opened,
    env: { ...services.env, ...settings, DEEPCRITICAL_HOME: home },
    command: [
      ...(isRepurposing ? ["repurpose", question] : ["research", question, "--mode", mode]),
      ...["--sources", sources.join(",")],
    ],
    start: (hooks = {}) =>
      isRepurposing
        ? app.repurpose(question, { sources, ...hooks })
        : app.research(question, { mode, sources, ...hooks }),
    sent: () => ({ requests: services.requests.length + targets.requests.length, modelCalls: model.calls.length }),
  };
}

/**
 * All of a run and of its report but its id, the times at which things happened, and its count of requests: searches
 * share a reply only while one process lasts.
 */
export const resultOf = (run) =>
  JSON.parse(
    JSON.stringify([{ ...run, usage: { ...run.usage, requests: undefined } }, renderMarkdown(run)])
      .replaceAll(run.id, "id")
      .replaceAll(/\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.Z]*/g, "time"),
  );
