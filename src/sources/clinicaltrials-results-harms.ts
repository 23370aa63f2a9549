import { z } from "zod";
import type { AdverseEvent, PostedResults } from "../domain/posted-results.js";
import { compact } from "../formats/compact.js";
import { Figure, MAX_GROUPS, Wording } from "./clinicaltrials-results-fields.js";
import { Count, listOf, maybe, Text } from "./lenient.js";

const TERMS_PER_TABLE = 12;
const KINDS = ["deaths", "serious", "other"] as const;
const TOTAL = {
  deaths: "Deaths from any cause",
  serious: "Serious adverse events",
  other: "Non-serious adverse events",
};

const count = maybe(Count);
const events = listOf(
  z.object({ term: Wording, stats: listOf(z.object({ groupId: Text, numAffected: count, numAtRisk: count })) }),
);
const ModuleSchema = z.object({
  timeFrame: maybe(Wording),
  frequencyThreshold: Figure,
  eventGroups: listOf(
    z.object({
      id: Text,
      title: Wording,
      deathsNumAffected: count,
      deathsNumAtRisk: count,
      seriousNumAffected: count,
      seriousNumAtRisk: count,
      otherNumAffected: count,
      otherNumAtRisk: count,
    }),
  ),
  seriousEvents: events,
  otherEvents: events,
});
type Cell = { id: string; title: string; affected?: number; atRisk?: number };

export function readAdverseEvents(
  raw: unknown,
): Pick<PostedResults, "adverseEvents" | "adverseEventTimeFrame" | "otherEventThreshold"> {
  const tables = ModuleSchema.safeParse(raw).data;
  if (!tables || tables.eventGroups.length > MAX_GROUPS) return { adverseEvents: [] };
  const totals = KINDS.flatMap((kind) =>
    eventOf(
      kind,
      tables.eventGroups.map((group) => ({
        ...group,
        affected: group[`${kind}NumAffected`],
        atRisk: group[`${kind}NumAtRisk`],
      })),
    ),
  );
  const terms = (["serious", "other"] as const).flatMap((kind) =>
    tables[`${kind}Events`]
      .flatMap(({ term, stats }) => {
        const cells = tables.eventGroups.map((group) => {
          const cell = stats.find(({ groupId }) => groupId === group.id);
          return { ...group, affected: cell?.numAffected, atRisk: cell?.numAtRisk ?? group[`${kind}NumAtRisk`] };
        });
        return eventOf(kind, cells, term);
      })
      .sort((a, b) => affectedIn(b) - affectedIn(a))
      .slice(0, TERMS_PER_TABLE),
  );
  return {
    adverseEvents: [...totals, ...terms],
    adverseEventTimeFrame: tables.timeFrame,
    otherEventThreshold: tables.frequencyThreshold?.value,
  };
}

function affectedIn({ groups }: AdverseEvent): number {
  return groups.reduce((sum, { affected }) => sum + affected, 0);
}

function eventOf(kind: AdverseEvent["kind"], cells: Cell[], term?: string): AdverseEvent[] {
  const groups = cells.flatMap(({ id, title, affected, atRisk }) =>
    affected !== undefined && atRisk && affected <= atRisk ? { id, title, affected, atRisk } : [],
  );
  if (groups.length === 0) return [];
  const name = term ? `${term} (${kind === "serious" ? "serious" : "non-serious"})` : TOTAL[kind];
  const counts = groups.map(({ title, affected, atRisk }) => `${affected} of ${atRisk} with ${title}`);
  return [compact({ kind, term, groups, line: `POSTED ADVERSE EVENTS: ${name}: ${counts.join("; ")}.` })];
}
