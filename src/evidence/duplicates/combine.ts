import type { Citation, Evidence, Origin } from "../../domain/evidence.js";

const CITATION_FIELDS = [
  "title",
  "authors",
  "date",
  "journal",
  "volume",
  "issue",
  "pages",
  "issn",
  "pmid",
  "pmcid",
  "doi",
  "nctId",
  "url",
] as const satisfies (keyof Citation)[];
const LISTS = ["publicationTypes", "mesh", "keywords", "trialIds"] as const;

type Value = string | string[];
type Fields = Map<string, Value>;

const OTHER = "otherFields.";
const asText = (value: Value): string => (typeof value === "string" ? value : value.join("; "));

/** Names where a record came from, unless it is a merged one that knows already. */
export function withOrigin(record: Evidence, from: string): Evidence {
  const { recordId } = record.citation;
  return record.origins?.length ? record : { ...record, origins: [{ from, ...(recordId && { recordId }) }] };
}

/**
 * Makes one record of two copies. A field comes from the first copy that has it, and a value that is passed over stays
 * in `origins`. A `revision` replaces what the first copy says. The id is the first copy's.
 */
export function combineCopies(first: Evidence, second: Evidence, { revision = false } = {}): Evidence {
  const [preferred, other] = revision || (isBareText(first) && !isBareText(second)) ? [second, first] : [first, second];
  const [ours, theirs] = [fieldsOf(preferred), fieldsOf(other)];
  const chosen: Fields = new Map([...theirs, ...ours]);
  for (const [name, value] of theirs) {
    const own = ours.get(name);
    if (own && !revision) chosen.set(name, choose(name, own, value));
  }
  const pick = (names: readonly string[]): object =>
    Object.fromEntries(names.flatMap((name) => (chosen.has(name) ? [[name, chosen.get(name)]] : [])));
  const otherFields = [...chosen].flatMap(([name, value]) =>
    name.startsWith(OTHER) ? [[name.slice(OTHER.length), asText(value)]] : [],
  );
  const credited = new Set<string>();
  const origins = [first, second].flatMap((copy) => credit(copy, copy === preferred ? ours : theirs, chosen, credited));
  const joined = {
    notices: union(preferred.notices, other.notices, ({ kind, reference }) => `${kind} ${reference}`),
    passages: joinPassages(preferred, other),
    foundIn: union(first.foundIn, second.foundIn, String),
    otherFields: otherFields.length > 0 ? Object.fromEntries(otherFields) : undefined,
    origins: withoutRepeats(origins),
    preprint: preferred.preprint ?? other.preprint,
    registration: preferred.registration ?? other.registration,
  };
  return {
    ...other,
    ...preferred,
    ...pick(["content", ...LISTS]),
    ...Object.fromEntries(Object.entries(joined).filter(([, value]) => value !== undefined)),
    id: first.id,
    citation: {
      ...preferred.citation,
      ...pick(CITATION_FIELDS),
      ...(!preferred.citation.recordId && other.citation.recordId && { recordId: other.citation.recordId }),
    },
    retracted: first.retracted || second.retracted,
  };
}

/** A PDF or a text file, whose title and authors are guesses. */
function isBareText({ passages, citation }: Evidence): boolean {
  return Boolean(passages?.length) && !citation.journal;
}

function fieldsOf(record: Evidence): Fields {
  const entries: [string, Value | undefined][] = [
    ...CITATION_FIELDS.map((name): [string, Value | undefined] => [name, record.citation[name]]),
    ...(["content", ...LISTS] as const).map((name): [string, Value | undefined] => [name, record[name]]),
    ...Object.entries(record.otherFields ?? {}).map(([name, value]): [string, Value] => [OTHER + name, value]),
  ];
  return new Map(
    entries.filter((entry): entry is [string, Value] => Boolean(entry[1]?.length) && entry[1] !== "[No title]"),
  );
}

function choose(name: string, own: Value, other: Value): Value {
  if (LISTS.some((list) => list === name)) return [...new Set([own, other].flat())];
  // A date with its month, or an abstract that is not cut short.
  const start = asText(own).replace(/(?: ?\.\.\.| ?…| ?\(abstract truncated[^)]*\))$/i, "");
  const isFuller =
    (name === "date" || name === "content") && other.length > own.length && asText(other).startsWith(start);
  return isFuller ? other : own;
}

/** Brings a copy's origins up to date with what the merged record took from it, and what it passed over. */
function credit(copy: Evidence, fields: Fields, chosen: Fields, credited: Set<string>): Origin[] {
  return (copy.origins ?? []).map(({ gave: before = [...fields.keys()], differs: earlier, ...origin }) => {
    const gave: string[] = [];
    const differs = { ...earlier };
    for (const name of before) {
      const [own, kept] = [fields.get(name), chosen.get(name)];
      if (!own || !kept) continue;
      const isJoined = LISTS.some((list) => list === name) && [own].flat().every((item) => kept.includes(item));
      if (!isJoined && asText(own) !== asText(kept)) differs[name] = asText(own);
      else if (isJoined || !credited.has(name)) {
        gave.push(name);
        credited.add(name);
      }
    }
    return { ...origin, gave, ...(Object.keys(differs).length > 0 && { differs }) };
  });
}

/** The same record, met again, is no new origin. */
function withoutRepeats(origins: readonly Origin[]): Origin[] | undefined {
  const kept = new Map<string, Origin>();
  for (const origin of origins) {
    const key = JSON.stringify([origin.from, origin.recordId, origin.differs]);
    const gave = [...new Set([...(kept.get(key)?.gave ?? []), ...(origin.gave ?? [])])];
    kept.set(key, { ...origin, gave });
  }
  return kept.size > 0 ? [...kept.values()] : undefined;
}

function joinPassages({ passages: ours }: Evidence, { passages: theirs }: Evidence): Evidence["passages"] {
  if (!ours || !theirs) return ours ?? theirs;
  const known = new Set(ours.map(({ text }) => text));
  return [...ours, ...theirs.filter(({ text }) => !known.has(text))];
}

function union<Item>(
  one: Item[] | undefined,
  other: Item[] | undefined,
  keyOf: (item: Item) => string,
): Item[] | undefined {
  return one && other ? [...new Map([...one, ...other].map((item) => [keyOf(item), item])).values()] : (one ?? other);
}
