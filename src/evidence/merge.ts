import type { Evidence } from "../domain/evidence.js";

/** Added to an id that another work already has. */
const COPY_MARK = /~\d+$/;

function identifiers({ id, citation, registration }: Evidence): string[] {
  const { pmid, doi, pmcid, nctId, title } = citation;
  if (registration) return [`nct:${nctId ?? id}`];
  const known = [pmid && `pmid:${pmid}`, doi && `doi:${doi.toLowerCase()}`, pmcid && `pmc:${pmcid}`];
  return [...known.filter((key) => typeof key === "string"), `own:${id.replace(COPY_MARK, "")} ${title}`];
}

/** One piece of evidence for each work, in the order first seen and with ids that are unique. */
export function mergeDuplicates(records: readonly Evidence[]): Evidence[] {
  const merged: Evidence[] = [];
  const positions = new Map<string, number>();
  const ids = new Set<string>();
  for (const record of records) {
    const keys = identifiers(record);
    const position =
      keys.map((key) => positions.get(key)).find((at) => at !== undefined && !differ(merged[at], record)) ??
      merged.length;
    const first = merged[position];
    let id = first?.id ?? record.id;
    for (let copy = 2; !first && ids.has(id); copy++) id = `${record.id}~${copy}`;
    ids.add(id);
    merged[position] = { ...(first ? combine(first, record) : record), id };
    for (const key of keys) if (!positions.has(key)) positions.set(key, position);
  }
  // A record that gained identifiers may now match another: one had only the PMID, one only the DOI.
  return merged.length < records.length ? mergeDuplicates(merged) : merged;
}

// Letters and replies can share a DOI.
function differ(first: Evidence | undefined, second: Evidence): boolean {
  return Boolean(first?.citation.pmid && second.citation.pmid && first.citation.pmid !== second.citation.pmid);
}

function combine(first: Evidence, second: Evidence): Evidence {
  const union = <Item>(a?: Item[], b?: Item[]): Item[] | undefined => (a && b ? [...new Set([...a, ...b])] : (a ?? b));
  const known = Object.fromEntries(Object.entries(first.citation).filter(([, value]) => value?.length));
  return {
    ...second,
    ...first,
    content: first.content || second.content,
    citation: { ...second.citation, ...known },
    retracted: first.retracted || second.retracted,
    notices: first.notices?.length ? first.notices : second.notices,
    publicationTypes: union(first.publicationTypes, second.publicationTypes),
    mesh: union(first.mesh, second.mesh),
    trialIds: union(first.trialIds, second.trialIds),
    foundIn: union(first.foundIn, second.foundIn),
  };
}
