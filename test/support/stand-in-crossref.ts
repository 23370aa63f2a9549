import type { Reply, SeenRequest } from "./stand-in.js";

/** A work as Crossref's API gives it. */
export type Work = { DOI: string; "updated-by"?: object[] };

/** Crossref's `/works`, by a filter of DOIs or by one DOI. Like the real one, it gives 20 rows unless told. */
export function createCrossref(works: Work[]) {
  const find = (doi: string) => works.find(({ DOI }) => DOI.toLowerCase() === doi.toLowerCase());
  return ({ path, params }: SeenRequest): Reply => {
    const single = /\/works\/(.+)/.exec(path)?.[1];
    if (single) {
      const work = find(decodeURIComponent(single));
      return work ? { json: { status: "ok", message: work } } : { status: 404, body: "Resource not found." };
    }
    const filters = (params.get("filter") ?? "").split(",");
    if (!filters.every((filter) => /^doi:10\.\d+\/./.test(filter))) return { status: 400, json: { message: [] } };
    const items = filters.flatMap((filter) => find(filter.slice(4)) ?? []);
    const rows = Number(params.get("rows") ?? 20);
    return { json: { status: "ok", message: { "total-results": items.length, items: items.slice(0, rows) } } };
  };
}
