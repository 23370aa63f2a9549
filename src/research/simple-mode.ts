import type { StopReason } from "../domain/run.js";
import type { OnPapers } from "./check-trials.js";
import { heardNothing, type Mode } from "./mode.js";
import type { RelevanceOrder } from "./relevance.js";
import { searchBesideTrials } from "./search-beside-trials.js";
import { NO_FINDINGS, searchAndJudge } from "./search-loop.js";
import { together } from "./together.js";

/** A third of a run's code, which can load while the first replies are awaited. */
const loadLaterSteps = (): Promise<typeof import("./later-steps.js")> => import("./later-steps.js");

/** One question, searched in a plain loop while its registered trials are looked up. */
export const simpleMode: Mode = {
  async gather(understanding, context, keep) {
    const { question: text, importantEffect } = context.request;
    const gathered = new AbortController();
    let findings = NO_FINDINGS;
    async function search(onFirstPapers: OnPapers): Promise<StopReason> {
      // The papers are handed on before they are ranked, which may take an embedding model seconds.
      const orderByRelevance: RelevanceOrder = (evidence) => {
        onFirstPapers(evidence);
        return context.orderByRelevance(evidence);
      };
      const stopReason = await searchAndJudge(understanding, { ...context, orderByRelevance }, (latest) => {
        findings = latest;
        return keep(latest);
      });
      const { readAhead } = await loadLaterSteps();
      readAhead(findings.evidence, { ...understanding, text, importantEffect }, gathered.signal);
      return stopReason;
    }
    try {
      const [{ found: stopReason, trials, lookedUp }, { completeFindings }] = await together(
        searchBesideTrials(search, understanding, context),
        loadLaterSteps(),
      );
      if (!heardNothing(findings))
        await keep(await completeFindings(findings, trials, understanding, context, lookedUp));
      return stopReason;
    } finally {
      gathered.abort();
    }
  },
  write: async (...given) => (await loadLaterSteps()).writeReport(...given),
};
