import PQueue from "p-queue";
import { z } from "zod";
import {
  type DiseaseTargets,
  type DrugProfile,
  DrugProfileSchema,
  GeneticPointerSchema,
  type Landscape,
  type Lead,
  type ListedDrug,
  ListedDrugSchema,
  NamedSchema,
  type Target,
} from "../../domain/repurposing.js";
import { plainDrugName } from "../../repurposing/names.js";
import { type Sighting, shortlist, toLead } from "../../repurposing/shortlist.js";
import { scoreTargets } from "../../repurposing/target-score.js";
import { countOf } from "../../text/phrases.js";
import type { Database } from "./ask-database.js";

const TARGETS_FOLLOWED = 30;
const AT_ONCE = 5;
const DrugsSchema = z.array(ListedDrugSchema);

type Found = Pick<Landscape, "targets" | "leads" | "passedOver"> & { warnings: string[] };

const forEach = <Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> =>
  new PQueue({ concurrency: AT_ONCE }).addAll(items.map((item) => () => work(item)));

/** The disease's targets, the drugs that act on them or were tried in it, and the profiles of those worth a look. */
export async function findLeads(disease: DiseaseTargets, inLiterature: string[], database: Database): Promise<Found> {
  const { ask, source } = database;
  const targets = scoreTargets(disease.targets);
  const tried = await ask(`drugs tried in ${disease.id}`, DrugsSchema, (options) =>
    source.drugsTriedIn(disease.id, options),
  );
  const acting = await forEach(targets.slice(0, TARGETS_FOLLOWED), async (target) => ({
    target,
    drugs: await ask(`drugs acting on ${target.id}`, DrugsSchema, (options) =>
      source.drugsActingOn(target.id, options),
    ),
  }));
  const sightings: Sighting[] = [
    ...(tried ?? []).map((drug: ListedDrug) => ({ drug })),
    ...acting.flatMap(({ target, drugs = [] }) => drugs.map((drug) => ({ drug, target }))),
  ];
  const { chosen, passedOver } = shortlist(sightings, inLiterature);
  const profiled = await forEach(chosen, async (drug) => ({ drug, profile: await profileOf(drug, database) }));
  const leads = profiled.map(({ drug, profile }) => toLead(drug, profile ?? undefined, disease.id));

  const missed = acting.filter(({ drugs }) => !drugs).map(({ target }) => target.symbol);
  const unprofiled = profiled.filter(({ profile }) => profile === undefined).length;
  const warnings = [
    !tried && "Open Targets could not list the drugs tried in this disease, so some are missing.",
    missed.length > 0 && `Open Targets could not list the drugs that act on ${missed.join(", ")}.`,
    unprofiled > 0 && `Open Targets could not give the action and approvals of ${countOf(unprofiled, "drug")}.`,
  ].filter((warning) => typeof warning === "string");
  const shown = targets.filter((target, at) => at < TARGETS_FOLLOWED || isActedOn(target, leads));
  return { targets: await withPointers(shown, leads, disease.id, database), leads, passedOver, warnings };
}

const isActedOn = ({ symbol }: Target, leads: readonly Lead[]): boolean =>
  leads.some(({ actions }) => actions.some(({ target }) => target === symbol));

/** Null if the database has no such drug, undefined if it failed. */
async function profileOf(
  { id, name }: { id?: string; name: string },
  { ask, source }: Database,
): Promise<DrugProfile | null | undefined> {
  const hits = id
    ? [{ id, name }]
    : await ask(`drug "${name}"`, z.array(NamedSchema), (options) => source.find(name, "drug", options));
  const hit = hits?.find((each) => plainDrugName(each.name) === name);
  if (!hit) return hits && null;
  return ask(`profile of ${hit.id}`, DrugProfileSchema.nullable(), (options) => source.profileOf(hit.id, options));
}

/** If this request fails, directions are merely unknown. */
async function withPointers(
  targets: Target[],
  leads: Lead[],
  diseaseId: string,
  { ask, source }: Database,
): Promise<Target[]> {
  const ids = targets.filter((target) => isActedOn(target, leads)).map(({ id }) => id);
  if (ids.length === 0) return targets;
  const pointers = await ask(`directions for ${ids.join(", ")}`, z.array(GeneticPointerSchema), (options) =>
    source.geneticPointers(diseaseId, ids, options),
  );
  return targets.map((target) => ({
    ...target,
    pointers: (pointers ?? []).filter(({ targetId }) => targetId === target.id).map(({ wanted }) => wanted),
  }));
}
