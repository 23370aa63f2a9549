import { z } from "zod";
import { type Evidence, EvidenceSchema } from "../../domain/evidence.js";
import { offersFullText } from "../../domain/full-text.js";
import type { SearchOptions, SearchTool } from "../../domain/search.js";
import { contentWords } from "../../text/words.js";
import type { RunContext } from "../context.js";
import { matchWorks } from "./match-works.js";

const LIBRARY = "library";
const PMIDS_PER_REQUEST = 200;
const MOST_NAMESAKES = 50;
const TITLE_WORDS = 20;

export const RECHECK = "recheck";

/** Fetches known records again. A failure gives nothing, and is seen in the journal. */
export async function fetchAgain(
  tool: SearchTool,
  ids: readonly string[],
  fetch: (options: SearchOptions) => Promise<Evidence[]> | undefined,
  { journal, budget }: RunContext,
): Promise<Evidence[]> {
  const reply = await journal.record({
    kind: RECHECK,
    request: [tool.name, ids],
    schema: z.array(EvidenceSchema),
    perform: async (usage, hideSecrets) => {
      const options = { signal: budget.signal, onRequest: () => void usage.requests++ };
      const found = z.array(EvidenceSchema).parse(await budget.within(async () => fetch(options)));
      return found.map(({ citation: { url, ...citation }, ...record }) => ({
        ...record,
        citation: { ...citation, url: url && hideSecrets(url) },
        foundIn: [tool.name],
      }));
    },
  });
  return reply.error ? [] : reply.value;
}

/** Today's copies of papers that no search returned: a source's own mark may be the only sign of a retraction. */
export async function refetchPapers(
  papers: readonly Evidence[],
  tools: readonly SearchTool[],
  context: RunContext,
): Promise<Evidence[]> {
  const found: Evidence[] = [];
  const sources = tools
    .filter(({ name, fetchByPmid }) => fetchByPmid && name !== LIBRARY)
    .sort((a, b) => Number(b.name === "pubmed") - Number(a.name === "pubmed"));
  for (const tool of sources) {
    const had = new Set(found.map(({ citation }) => citation.pmid));
    const pmids = papers.flatMap(({ citation: { pmid } }) => (pmid && !had.has(pmid) ? [pmid] : [])).sort();
    for (let start = 0; start < pmids.length; start += PMIDS_PER_REQUEST) {
      const batch = pmids.slice(start, start + PMIDS_PER_REQUEST);
      found.push(...(await fetchAgain(tool, batch, (options) => tool.fetchByPmid?.(batch, options), context)));
    }
  }
  return found;
}

const HoldingsSchema = z.object({ held: z.array(EvidenceSchema), removed: z.array(z.string()) });
type Holdings = z.infer<typeof HoldingsSchema>;

/** The library's copies of these papers now, and the ids of those that it alone gave and no longer holds. */
export async function lookInLibrary(papers: readonly Evidence[], context: RunContext): Promise<Holdings> {
  const library = context.tools.find(({ name }) => name === LIBRARY);
  const own = papers.filter(({ foundIn }) => foundIn?.includes(LIBRARY));
  const holdings: Holdings = { held: [], removed: [] };
  // A user's plain tool may have that name, and what it leaves out says nothing.
  if (!library?.fetchByPmid || !offersFullText(library) || own.length === 0) return holdings;
  const reply = await context.journal.record({
    kind: RECHECK,
    request: [LIBRARY, own.map(({ id }) => id)],
    schema: HoldingsSchema,
    async perform() {
      for (const paper of own) {
        const copy = await context.budget.within(() => copyIn(library, paper));
        if (copy) holdings.held.push({ ...copy, foundIn: [LIBRARY] });
        else if (copy === null && paper.foundIn?.length === 1) holdings.removed.push(paper.id);
      }
      return holdings;
    },
  });
  return reply.error ? { held: [], removed: [] } : reply.value;
}

/** Null if the library surely lacks the paper, undefined if that cannot be told. */
async function copyIn(library: SearchTool, paper: Evidence): Promise<Evidence | null | undefined> {
  const { pmid, title } = paper.citation;
  const [numbered] = (pmid && (await library.fetchByPmid?.([pmid]))) || [];
  if (numbered) return numbered;
  const opening = title.replaceAll('"', " ").split(/\s+/).slice(0, TITLE_WORDS).join(" ");
  if (title === "[No title]" || contentWords(opening).length === 0) return pmid ? null : undefined;
  const namesakes = await library.search(`"${opening}"`, MOST_NAMESAKES, { sort: "newest" });
  return matchWorks([paper], namesakes).get(paper) ?? (namesakes.length < MOST_NAMESAKES ? null : undefined);
}
