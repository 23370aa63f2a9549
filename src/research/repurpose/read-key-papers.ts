import type { Landscape } from "../../domain/repurposing.js";
import type { Run } from "../../domain/run.js";
import { mergeDuplicates } from "../../evidence/merge.js";
import { rankCandidates } from "../../repurposing/candidates.js";
import { namesAnyOf, namesOf } from "../../repurposing/names.js";
import { countOf } from "../../text/phrases.js";
import { names } from "../../trials/subject.js";
import type { RunContext } from "../context.js";
import { chaseCitations, readFullText } from "../read-further.js";
import type { SearchResults } from "../search-sources.js";
import { together } from "../together.js";

const TOP_CANDIDATES = 5;

/** Reads the top candidates' key papers whole and follows their citations one step. Returns all the evidence. */
export async function readKeyPapers(
  found: Pick<Run, "evidence" | "trialCheck">,
  landscape: Landscape,
  context: RunContext,
): Promise<SearchResults> {
  const ids = rankCandidates(found, landscape)
    .filter(({ group }) => group !== "approved")
    .map(({ evidenceFor, evidenceAgainst }) => [...evidenceFor.slice(0, 1), ...evidenceAgainst.slice(0, 1)])
    .filter((findings) => findings.length > 0)
    .slice(0, TOP_CANDIDATES)
    .flatMap((findings) => findings.map(({ support }) => support[0]?.evidenceId));
  const papers = found.evidence.filter(({ id, registration }) => ids.includes(id) && !registration);
  if (papers.length === 0) return { evidence: found.evidence, searches: [], warnings: [] };

  context.emit({ type: "analyzing" }, `Reading further from ${countOf(papers.length, "key paper")}`);
  const [read, chased] = await together(
    readFullText(papers, context, `${landscape.disease.names[0]} primary outcome`),
    chaseCitations(papers, context),
  );
  const namesLead = namesAnyOf(landscape.leads.flatMap(namesOf));
  const linked = chased.evidence.filter(
    ({ citation: { title }, content }) => namesLead(title) && names(landscape.disease.names, `${title}\n${content}`),
  );
  const known = found.evidence.map((record) => read.evidence.find(({ id }) => id === record.id) ?? record);
  return {
    evidence: mergeDuplicates([...known, ...linked]),
    searches: chased.searches,
    warnings: [...read.warnings, ...chased.warnings],
  };
}
