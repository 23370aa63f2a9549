import type { Evidence } from "../../domain/evidence.js";
import { decide, mustStayApart } from "./decide.js";
import { descriptiveKeys, identifierKeys, Profile } from "./profile.js";

/** A record is compared with at most this many others under one key, which keeps the cost linear. */
export const NEIGHBOURS = 40;

/** Positions in the list of records. */
export type Grouping = {
  /** One for each work, in the order first seen. */
  groups: number[][];
  /** One pair for any two groups that may be the same work. */
  doubtful: { pair: [number, number]; reason: string }[];
};

type Node = { position: number; profile: Profile; order: string; group: Node[] };
type Link = { one: Node; other: Node; strength: number; reason: string };

/** Finds the records of each work. The groups do not depend on the order of the records. */
export function groupDuplicates(records: readonly Evidence[]): Grouping {
  const nodes = records.map(toNode);
  const links: Link[] = [];
  for (const [one, other] of candidatePairs(nodes)) {
    const decision = decide(one.profile, other.profile);
    if (decision.verdict === "doubtful") links.push({ one, other, strength: 0, reason: decision.reason });
    if (decision.verdict === "same") {
      links.push({ one, other, strength: decision.strength, reason: "They match, but other copies of them do not" });
    }
  }
  links.sort((first, second) => second.strength - first.strength);
  for (const link of links) if (link.strength > 0) join(link);

  const doubtful = new Map<string, Grouping["doubtful"][number]>();
  for (const { one, other, reason } of links) {
    if (one.group === other.group) continue;
    const key = [one.group[0]?.position, other.group[0]?.position].sort().join();
    const [first, second] = [one.position, other.position];
    if (!doubtful.has(key)) doubtful.set(key, { pair: [Math.min(first, second), Math.max(first, second)], reason });
  }
  return {
    groups: [...new Set(nodes.map(({ group }) => group))].map((group) =>
      group.map(({ position }) => position).sort((first, second) => first - second),
    ),
    doubtful: [...doubtful.values()].sort((first, second) => first.pair[0] - second.pair[0]),
  };
}

function toNode(record: Evidence, position: number): Node {
  const profile = new Profile(record);
  const { title, year, volume, pages } = profile;
  const order = JSON.stringify([title.letters, year, volume, pages, record.citation, record.id]);
  const node: Node = { position, profile, order, group: [] };
  node.group.push(node);
  return node;
}

/** Sorting puts like records side by side in a crowded block, and settles ties without regard to the input's order. */
function* candidatePairs(nodes: readonly Node[]): Generator<[Node, Node]> {
  const blocks = new Map<string, Node[]>();
  for (const node of nodes.toSorted(
    (one, other) => Number(one.order > other.order) - Number(one.order < other.order),
  )) {
    const earlier = new Set<Node>();
    for (const key of [...identifierKeys(node.profile), ...descriptiveKeys(node.profile)]) {
      const block = blocks.get(key) ?? [];
      for (const neighbour of block.slice(-NEIGHBOURS)) earlier.add(neighbour);
      block.push(node);
      blocks.set(key, block);
    }
    for (const neighbour of earlier) yield [neighbour, node];
  }
}

function join({ one, other, strength }: Link): void {
  if (one.group === other.group) return;
  const [small, large] = one.group.length < other.group.length ? [one.group, other.group] : [other.group, one.group];
  const theirs = distinct(large);
  if (distinct(small).some((ours) => theirs.some((profile) => mustStayApart(ours, profile, strength)))) return;
  for (const node of small) {
    node.group = large;
    large.push(node);
  }
}

/** In a large group, one record stands for all that have its identifiers, title and place. */
function distinct(group: readonly Node[]): Profile[] {
  const profiles = group.map(({ profile }) => profile);
  if (profiles.length <= NEIGHBOURS) return profiles;
  const facts = ({ pmid, doi, pmcid, title, year, volume, pages, record }: Profile): string =>
    `${pmid} ${doi} ${pmcid} ${title.letters} ${year} ${volume} ${pages?.first} ${record.citation.journal}`;
  return [...new Map(profiles.map((profile) => [facts(profile), profile])).values()];
}
