import type { SearchConcepts } from "../domain/concepts.js";
import { messageOf, SearchError } from "../domain/errors.js";
import type { Evidence, Passage } from "../domain/evidence.js";
import type { FullTextTool } from "../domain/full-text.js";
import { checkedQuery } from "../domain/query-limit.js";
import type { SearchOptions } from "../domain/search.js";
import type { Library } from "./library.js";
import { parseQuery, writeQuery } from "./query.js";

/** The library as a source for research. */
export class LibraryTool implements FullTextTool {
  readonly name = "library";

  constructor(
    private readonly library: Library,
    private readonly offline = false,
  ) {}

  toQuery(concepts: SearchConcepts): string {
    return writeQuery(concepts);
  }

  /** Takes what `toQuery` wrote, or plain keywords, which are all required. */
  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    options.signal?.throwIfAborted();
    const parsed = parseQuery(checkedQuery(query));
    const warnings: string[] = [];
    const onWarning = (message: string) => void warnings.push(message);
    const [evidence, total] = await Promise.all([
      this.library.match(parsed, maxResults, { ...options, offline: this.offline, onWarning }),
      this.library.countMatches(parsed, options),
    ]).catch(asSearchError);
    options.onSearch?.({ query, total, ...(warnings.length > 0 && { warnings }) });
    return evidence;
  }

  async fetchByPmid(pmids: readonly string[], { signal }: SearchOptions = {}): Promise<Evidence[]> {
    signal?.throwIfAborted();
    return this.library.findByPmid(pmids).catch(asSearchError);
  }

  fetchFullText(paper: Evidence): Promise<Passage[]> {
    return this.library.passagesOf(paper).catch(asSearchError);
  }
}

function asSearchError(cause: unknown): never {
  throw new SearchError(`The library could not be searched. ${messageOf(cause)}`, { cause });
}
