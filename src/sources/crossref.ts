import PQueue from "p-queue";
import { z } from "zod";
import type { Notice } from "../domain/evidence.js";
import type { NoticeSource } from "../domain/notices.js";
import type { SearchOptions } from "../domain/search.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { Count, maybe, Text } from "./lenient.js";

const SERVICE = {
  name: "Crossref",
  baseUrl: "https://api.crossref.org",
  // It allows five a second for single works, and may allow fewer for lists.
  requestsPerSecond: 1,
  adviceWhenRefused: "Check the DOIs.",
};
/** By address: Crossref's public pool takes one request at a time. */
const queues = new Map<string | undefined, PQueue>();
const WELL_FORMED = /^10\.\d{4,9}\/\S{1,200}$/;

const KINDS: [RegExp, Notice["kind"] | undefined][] = [
  [/^(?:retraction|withdrawal|removal)$/, "retraction"],
  [/^expression.of.concern$/, "expression-of-concern"],
  [/^(?:correction|erratum|corrigendum)$/, "correction"],
  [/^new.(?:version|edition)$/, undefined],
];

// Strict, since a notice that was passed over would read as "not retracted".
const UpdateSchema = z.object({ type: z.string(), DOI: maybe(Text) });
const WorkSchema = z.object({ DOI: z.string(), "updated-by": z.array(UpdateSchema).nullish() });
const OneSchema = z.object({ message: WorkSchema });
const ManySchema = z.object({
  message: z
    .object({ items: z.array(WorkSchema), "total-results": maybe(Count) })
    .refine((list) => list.items.length > 0 || !list["total-results"]),
});
type Work = z.infer<typeof WorkSchema>;

export class CrossrefClient implements NoticeSource {
  readonly batchSize = 50;
  readonly #http: HttpClient;
  readonly #turns: PQueue;
  readonly #mailto: string | undefined;

  /** An `email` puts the requests in Crossref's polite pool, which is the more reliable. */
  constructor({ email, ...connection }: ConnectionOptions & { email?: string } = {}) {
    this.#http = new HttpClient(SERVICE, connection);
    this.#mailto = email;
    this.#turns = queues.get(connection.baseUrl) ?? new PQueue({ concurrency: 1 });
    queues.set(connection.baseUrl, this.#turns);
  }

  async noticesFor(dois: readonly string[], options: SearchOptions = {}): Promise<Record<string, Notice[]>> {
    const { signal } = options;
    const sound = dois.filter((doi) => WELL_FORMED.test(doi));
    // A comma would end the filter's value.
    const [batch, alone] = [sound.filter((doi) => !doi.includes(",")), sound.filter((doi) => doi.includes(","))];
    const works = batch.length > 0 ? await this.#turns.add(() => this.#fetchMany(batch, options), { signal }) : [];
    for (const doi of alone) works.push(...(await this.#turns.add(() => this.#fetchOne(doi, options), { signal })));
    return Object.fromEntries(works.map((work) => [work.DOI.toLowerCase(), noticesOf(work)]));
  }

  #fetchMany(dois: readonly string[], { signal, onRequest }: SearchOptions): Promise<Work[]> {
    return this.#http.get("works", {
      params: {
        filter: dois.map((doi) => `doi:${doi}`).join(","),
        rows: dois.length,
        select: "DOI,updated-by",
        mailto: this.#mailto,
      },
      read: (body) => ManySchema.parse(JSON.parse(body)).message.items,
      signal,
      onRequest,
    });
  }

  #fetchOne(doi: string, { signal, onRequest }: SearchOptions): Promise<Work[]> {
    return this.#http.get(`works/${encodeURIComponent(doi)}`, {
      params: { mailto: this.#mailto },
      read: (body) => [OneSchema.parse(JSON.parse(body)).message],
      ifNotFound: () => [],
      signal,
      onRequest,
    });
  }
}

/** `updated-by` is on the paper. `update-to` is on the notice, which is not itself retracted. */
function noticesOf(work: Work): Notice[] {
  return (work["updated-by"] ?? []).flatMap(({ type, DOI }): Notice[] => {
    const known = KINDS.find(([pattern]) => pattern.test(type.toLowerCase()));
    const reference = DOI && `doi:${DOI}`;
    if (!known) return [{ kind: "other", label: type.replaceAll("_", " "), reference }];
    return known[1] ? [{ kind: known[1], reference }] : [];
  });
}
