import type { Landscape } from "../../domain/repurposing.js";

/** Today's targets and leads, and then the earlier version's that today's shortlist has no room for. */
export function withEarlierLeads(today: Landscape, earlier: Landscape | undefined): Landscape {
  if (!earlier) return today;
  const leads = earlier.leads.filter(({ name }) => !today.leads.some((lead) => lead.name === name));
  const targets = earlier.targets.filter(({ id }) => !today.targets.some((target) => target.id === id));
  return {
    ...today,
    leads: [...today.leads, ...leads],
    targets: [...today.targets, ...targets].sort((a, b) => b.score - a.score),
    passedOver: today.passedOver.filter((name) => !leads.some((lead) => lead.name === name)),
  };
}

/** Genetic directions choose no lead, and a run does without them, so their failure costs only those known before. */
export const isDispensable = (query: unknown, earlier: Landscape | undefined): boolean =>
  String(query).startsWith("directions ") && !earlier?.targets.some(({ pointers }) => pointers.length > 0);
