import { type Reply, type SeenRequest, startStandIn } from "./stand-in.js";
import { createCrossref, type Work } from "./stand-in-crossref.js";
import { createPaperServices, type PaperRow } from "./stand-in-papers.js";
import { createSearchEngine } from "./stand-in-search.js";

type ServiceName = "pubmed" | "europepmc" | "clinicaltrials" | "crossref";
/** A study as the registry's API gives it. */
type Study = { protocolSection: Record<string, Record<string, unknown>> };

/** PubMed, Europe PMC, ClinicalTrials.gov and Crossref on 127.0.0.1, really searching the given records. */
export async function startServices({
  papers,
  trials = [],
  works = papers.flatMap(({ doi }) => (doi ? [{ DOI: doi }] : [])),
  latencyMs,
}: {
  papers: PaperRow[];
  trials?: Study[];
  works?: Work[];
  latencyMs?: number;
}) {
  const handlers = {
    ...createPaperServices(papers),
    clinicaltrials: createRegistry(trials),
    crossref: createCrossref(works),
  };
  const failures = new Map<ServiceName, number | undefined>();
  const requests: (SeenRequest & { service: ServiceName })[] = [];
  const server = await startStandIn((request) => {
    const service = request.path.split("/")[1] as ServiceName;
    requests.push({ ...request, service });
    const status = failures.get(service);
    return { ...(status ? { status } : handlers[service](request)), delayMs: latencyMs };
  });
  return {
    env: {
      PUBMED_BASE_URL: `${server.url}/pubmed`,
      EUROPEPMC_BASE_URL: `${server.url}/europepmc`,
      CLINICALTRIALS_BASE_URL: `${server.url}/clinicaltrials`,
      CROSSREF_BASE_URL: `${server.url}/crossref`,
    },
    requests,
    /** From now on the service answers with this status; with none, it works again. */
    fail: (service: ServiceName, status?: number) => void failures.set(service, status),
    close: server.close,
  };
}

const textIn = (value: unknown): string =>
  typeof value === "object" && value ? Object.values(value).map(textIn).join("; ") : `${value ?? ""}`;

function createRegistry(trials: Study[]) {
  const search = createSearchEngine(
    trials.map(({ protocolSection: protocol }) => ({
      title: textIn(protocol.identificationModule),
      conditions: textIn(protocol.conditionsModule),
      interventions: textIn(protocol.armsInterventionsModule),
      summary: textIn(protocol.descriptionModule),
    })),
  );
  const dialect = (area = "") => {
    if (area.startsWith("Condition")) return ["title", "conditions"];
    if (area.startsWith("Intervention")) return ["title", "interventions"];
    return ["title", "conditions", "interventions", "summary"];
  };
  const areas = { "query.term": "", "query.cond": "AREA[Condition]", "query.intr": "AREA[Intervention]" };

  return ({ path, params }: SeenRequest): Reply => {
    if (!path.endsWith("/studies")) return { status: 404 };
    const query = Object.entries(areas)
      .flatMap(([name, area]) => (params.get(name) ? `${area}(${params.get(name)})` : []))
      .join(" AND ");
    const { hits: all, malformed } = query ? search(query, dialect) : { hits: [...trials.keys()], malformed: false };
    const ids = params.get("filter.ids")?.split(",");
    const hits = all.filter((at) => !ids || ids.includes(`${trials[at].protocolSection.identificationModule.nctId}`));
    if (malformed || /(?<!AREA|RANGE)\[/.test(query)) return { status: 400, body: "Error parsing query" };
    const start = Number(params.get("pageToken"));
    const end = start + Number(params.get("pageSize") ?? 10);
    return {
      json: {
        totalCount: start === 0 && params.get("countTotal") === "true" ? hits.length : undefined,
        studies: hits.slice(start, end).map((index) => trials[index]),
        nextPageToken: end < hits.length ? `${end}` : undefined,
      },
    };
  };
}
