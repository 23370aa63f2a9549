import type { Evidence } from "../domain/evidence.js";
import type { DrugProfile, Lead, ListedDrug, Target } from "../domain/repurposing.js";
import { withSynonyms } from "../planning/synonyms.js";
import { capitalise } from "../text/phrases.js";
import { DATABASE } from "./candidates.js";
import { plainDrugName } from "./names.js";
import { APPROVAL, availability, describeStage, furthest, stageRank } from "./stages.js";

/** A drug listed under a target or, with none, under the disease. */
export type Sighting = { drug: ListedDrug; target?: Target };
/** One drug with all its salts. Without sightings, only the literature names it. */
type Drug = { id?: string; name: string; sightings: Sighting[] };

const PLACES = { untried: 25, tried: 20, approved: 10, literature: 8 };
/** Each further drug on one target counts for this much of the last, so that no target fills the list. */
const CROWDING = 0.85;
const MOST_ALIASES = 3;

const stageHere = ({ sightings }: Drug): string | undefined =>
  furthest(sightings.map(({ drug, target }) => (target ? undefined : drug.stage)));
const bestTarget = ({ sightings }: Drug): Target | undefined =>
  sightings.flatMap(({ target }) => target ?? []).sort((a, b) => b.score - a.score)[0];

function kindOf(drug: Drug): keyof typeof PLACES {
  const stage = stageHere(drug);
  if (stage) return stage === APPROVAL ? "approved" : "tried";
  return drug.sightings.length > 0 ? "untried" : "literature";
}

/** The drugs to look into. `inLiterature` comes with the most often named first. */
export function shortlist(
  sightings: readonly Sighting[],
  inLiterature: readonly string[],
): { chosen: Drug[]; passedOver: string[] } {
  const drugs = new Map<string, Drug>();
  for (const sighting of sightings) {
    const name = plainDrugName(sighting.drug.name);
    const drug = drugs.get(name) ?? { id: sighting.drug.id, name, sightings: [] };
    if (sighting.drug.name.toLowerCase() === name) drug.id = sighting.drug.id;
    drug.sightings.push(sighting);
    drugs.set(name, drug);
  }
  for (const name of inLiterature) if (!drugs.has(name)) drugs.set(name, { name, sightings: [] });

  const promise = (drug: Drug): number =>
    (bestTarget(drug)?.score ?? 0) * availability(furthest(drug.sightings.map((each) => each.drug.stage))) +
    stageRank(stageHere(drug)) / 20 +
    (inLiterature.includes(drug.name) ? 0.3 + 0.3 / (1 + inLiterature.indexOf(drug.name)) : 0);
  const chosen = Object.entries(PLACES).flatMap(([kind, places]) => {
    const ranked = [...drugs.values()]
      .filter((drug) => kindOf(drug) === kind)
      .map((drug) => ({ drug, target: bestTarget(drug), worth: promise(drug) }))
      .sort((a, b) => b.worth - a.worth);
    return ranked
      .map(({ drug, target, worth }, at) => {
        const rivals = ranked.slice(0, at).filter((other) => target && other.target === target);
        return { drug, worth: worth * CROWDING ** rivals.length };
      })
      .sort((a, b) => b.worth - a.worth)
      .slice(0, places)
      .map(({ drug }) => drug);
  });
  const rest = [...drugs.values()].filter((drug) => !chosen.includes(drug)).sort((a, b) => promise(b) - promise(a));
  return { chosen, passedOver: rest.map(({ name }) => name) };
}

export function toLead(drug: Drug, profile?: DrugProfile, diseaseId?: string): Lead {
  const { name, sightings } = drug;
  const known = (profile?.mechanisms ?? []).flatMap(({ text, action, targets }) =>
    targets.map((target) => ({ target: target.name, text, action })),
  );
  const listed = new Set(sightings.flatMap(({ target }) => target?.symbol ?? []));
  const here = furthest([
    stageHere(drug),
    ...(profile?.indications ?? []).map(({ id, stage }) => (id === diseaseId ? stage : undefined)),
  ]);
  // A short or many-worded synonym would match other things.
  const synonyms = (profile?.synonyms ?? []).map(plainDrugName).filter((other) => /^\p{L}{6,}$/u.test(other));
  const aliases = [...new Set([...withSynonyms([name]).filter((other) => /^[a-z]/.test(other)), ...synonyms])];
  return {
    name,
    aliases: aliases.filter((other) => other !== name).slice(0, MOST_ALIASES),
    chemblId: profile?.id ?? drug.id,
    stageAnywhere: profile && furthest([profile.stage, ...sightings.map((each) => each.drug.stage)]),
    stageHere: here,
    approvedFor: profile?.indications.filter(({ stage }) => stage === APPROVAL).map((use) => use.name),
    actions: [
      ...known,
      ...[...listed].filter((symbol) => !known.some(({ target }) => target === symbol)).map((target) => ({ target })),
    ],
    stopped: [...new Map(sightings.flatMap((each) => each.drug.stopped).map((trial) => [trial.id, trial])).values()],
  };
}

/** What the database says of a drug, as a record that a report can cite. */
export function toRecord(
  { name, chemblId, actions, approvedFor = [], stageHere: stage }: Lead,
  disease: string,
): Evidence[] {
  if (!chemblId) return [];
  const lines = [
    ...actions.map(({ target, text }) => `Acts on ${target}${text ? `: ${text}` : ""}.`),
    `Stage in ${disease}: ${stage ? describeStage(stage) : "none listed"}.`,
    ...(approvedFor.length > 0 ? [`Approved for: ${approvedFor.join("; ")}.`] : []),
  ];
  const url = `https://platform.opentargets.org/drug/${encodeURIComponent(chemblId)}`;
  const citation = {
    source: DATABASE,
    title: `${capitalise(name)} (${chemblId})`,
    journal: "Open Targets Platform",
    authors: [],
    url,
  };
  return [{ id: `${DATABASE}:${chemblId}`, content: lines.join("\n"), citation, retracted: false }];
}
