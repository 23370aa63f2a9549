import type { Evidence } from "../domain/evidence.js";

/** Sends one request, and calls `pmidsNow` for what to ask once the rate limit lets it go. */
type Send = (pmidsNow: () => string[]) => Promise<Evidence[]>;
type Batch = { pmids: string[]; papers: Promise<Evidence[]>; send: Send };

/**
 * The fetches by PMID of one run. Its searches find many of the same papers, so each is asked for once, and a request
 * that is still waiting for its turn takes on whatever else is wanted meanwhile.
 */
export class SharedFetches {
  readonly #batchOf = new Map<string, Batch>();
  #waiting: Batch | undefined;

  constructor(private readonly batchSize: number) {}

  /** Gives at least those of these papers that the source has. Another caller's failure is not passed on. */
  async fetch(pmids: readonly string[], send: Send): Promise<Evidence[]> {
    const batches = new Set(pmids.map((pmid) => this.#batchOf.get(pmid) ?? this.#enlist(pmid, send)));
    const replies = [...batches].map((batch) =>
      batch.send === send
        ? batch.papers
        : batch.papers.catch(() => send(() => pmids.filter((pmid) => batch.pmids.includes(pmid)))),
    );
    return (await Promise.all(replies)).flat();
  }

  #enlist(pmid: string, send: Send): Batch {
    if (!this.#waiting || this.#waiting.pmids.length >= this.batchSize) this.#waiting = this.#begin(send);
    this.#waiting.pmids.push(pmid);
    this.#batchOf.set(pmid, this.#waiting);
    return this.#waiting;
  }

  #begin(send: Send): Batch {
    const pmids: string[] = [];
    const close = (): string[] => {
      if (this.#waiting?.pmids === pmids) this.#waiting = undefined;
      return pmids;
    };
    // A paper that did not come may come when it is asked for again.
    const keepOnly = (received: readonly Evidence[]): void => {
      const came = new Set(received.map(({ citation }) => citation.pmid));
      for (const pmid of close()) if (!came.has(pmid)) this.#batchOf.delete(pmid);
    };
    const papers = send(close);
    papers.then(keepOnly, () => keepOnly([]));
    return { pmids, papers, send };
  }
}
