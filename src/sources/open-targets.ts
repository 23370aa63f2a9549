import { z } from "zod";
import { SearchError } from "../domain/errors.js";
import type {
  DiseaseTargets,
  DrugProfile,
  DrugTargetSource,
  GeneticPointer,
  ListedDrug,
  Named,
} from "../domain/repurposing.js";
import type { SearchOptions } from "../domain/search.js";
import { STOPPED_STATUSES } from "../domain/trial.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { listOf, maybe, rowsOf, Text } from "./lenient.js";

const SERVICE = {
  name: "Open Targets",
  baseUrl: "https://api.platform.opentargets.org/api/v4",
  requestsPerSecond: 10,
  adviceWhenRefused: "Its schema may have changed.",
};

const FIND = `query Find($text: String!, $kinds: [String!]) {
  search(queryString: $text, entityNames: $kinds, page: {index: 0, size: 10}) { total hits { id entity name } }
}`;
// The service's own order counts known drugs, so far more targets are fetched than are used.
const DISEASE_TARGETS = `query DiseaseTargets($id: String!) {
  disease(efoId: $id) {
    id name
    associatedTargets(page: {index: 0, size: 500}) {
      count rows { score target { id approvedSymbol } datatypeScores { id score } }
    }
  }
}`;
const DISEASE_DRUGS = `query DiseaseDrugs($id: String!) {
  disease(efoId: $id) {
    drugAndClinicalCandidates {
      count rows { maxClinicalStage drug { id name } clinicalReports { id trialOverallStatus trialWhyStopped } }
    }
  }
}`;
const TARGET_DRUGS = `query TargetDrugs($id: String!) {
  target(ensemblId: $id) { drugAndClinicalCandidates { count rows { maxClinicalStage drug { id name } } } }
}`;
const DRUG_PROFILE = `query DrugProfile($id: String!) {
  drug(chemblId: $id) {
    id name maximumClinicalStage synonyms { label }
    mechanismsOfAction { rows { mechanismOfAction actionType targets { id approvedSymbol } } }
    indications { count rows { maxClinicalStage disease { id name } } }
  }
}`;
const GENETIC_DIRECTIONS = `query GeneticDirections($id: String!, $targets: [String!]!) {
  disease(efoId: $id) {
    evidences(ensemblIds: $targets, size: 2000,
      datasourceIds: ["gene_burden", "gwas_credible_sets", "eva", "gene2phenotype", "orphanet"]) {
      rows { target { id } directionOnTarget directionOnTrait }
    }
  }
}`;

const Entity = z.object({ id: Text, name: Text });
const Gene = z.object({ id: Text, approvedSymbol: Text });
const Stage = Text.catch("UNKNOWN");
const Envelope = z.union([z.object({ errors: z.array(z.unknown()).min(1) }), z.object({ data: z.looseObject({}) })]);

/** A table whose rows are missing must not read as an empty one: "never tried in this disease" rests on that. */
function tableOf<Row>(row: z.ZodType<Row>): z.ZodType<{ count?: number; rows: Row[] }> {
  return z
    .object({ count: maybe(z.number()), rows: rowsOf(row) })
    .refine(({ count, rows }) => !count || rows.length > 0);
}

const Found = z.object({
  search: z
    .object({ total: maybe(z.number()), hits: rowsOf(Entity.extend({ entity: maybe(Text) })) })
    .refine(({ total, hits }) => !total || hits.length > 0),
});
const Associated = Entity.extend({
  associatedTargets: tableOf(
    z.object({ target: Gene, datatypeScores: listOf(z.object({ id: Text, score: z.number() })) }),
  ),
});
const ClinicalReport = z.object({ id: Text, trialOverallStatus: Text, trialWhyStopped: maybe(Text) });
const WithDrugs = z.object({
  drugAndClinicalCandidates: tableOf(
    z.object({ maxClinicalStage: Stage, drug: Entity.nullable(), clinicalReports: listOf(ClinicalReport) }),
  ).nullable(),
});
const Drug = Entity.extend({
  maximumClinicalStage: Stage,
  synonyms: listOf(z.union([Text, z.object({ label: Text }).transform(({ label }) => label)])),
  mechanismsOfAction: tableOf(
    z.object({ mechanismOfAction: Text, actionType: maybe(Text), targets: listOf(Gene) }),
  ).nullish(),
  indications: tableOf(z.object({ maxClinicalStage: Stage, disease: Entity.nullable() })).nullish(),
});
const Directed = z.object({
  target: z.object({ id: Text }),
  directionOnTarget: z.enum(["LoF", "GoF"]),
  directionOnTrait: z.enum(["risk", "protect"]),
});

export class OpenTargetsClient implements DrugTargetSource {
  readonly #http: HttpClient;

  constructor(options: ConnectionOptions = {}) {
    this.#http = new HttpClient(SERVICE, options);
  }

  async find(text: string, kind: "disease" | "drug", options?: SearchOptions): Promise<Named[]> {
    const { search } = await this.#ask(FIND, { text, kinds: [kind] }, Found, options);
    return search.hits.filter(({ entity = kind }) => entity === kind).map(({ id, name }) => ({ id, name }));
  }

  async targetsOf(id: string, options?: SearchOptions): Promise<DiseaseTargets | null> {
    const { disease } = await this.#ask(DISEASE_TARGETS, { id }, z.object({ disease: Associated.nullable() }), options);
    if (!disease) return null;
    const { count, rows } = disease.associatedTargets;
    const targets = rows.map(({ target, datatypeScores }) => ({
      id: target.id,
      symbol: target.approvedSymbol,
      evidence: Object.fromEntries(datatypeScores.map((kind) => [kind.id, kind.score])),
    }));
    return { id: disease.id, name: disease.name, count: count ?? rows.length, targets };
  }

  async drugsTriedIn(id: string, options?: SearchOptions): Promise<ListedDrug[]> {
    const { disease } = await this.#ask(DISEASE_DRUGS, { id }, z.object({ disease: WithDrugs.nullable() }), options);
    if (!disease) throw new SearchError(`Open Targets does not know ${id}, so its drugs could not be listed.`);
    return toDrugs(disease);
  }

  async drugsActingOn(id: string, options?: SearchOptions): Promise<ListedDrug[]> {
    const { target } = await this.#ask(TARGET_DRUGS, { id }, z.object({ target: WithDrugs.nullable() }), options);
    return toDrugs(target);
  }

  async profileOf(id: string, options?: SearchOptions): Promise<DrugProfile | null> {
    const { drug } = await this.#ask(DRUG_PROFILE, { id }, z.object({ drug: Drug.nullable() }), options);
    if (!drug) return null;
    return {
      id: drug.id,
      name: drug.name,
      stage: drug.maximumClinicalStage,
      synonyms: drug.synonyms,
      mechanisms: (drug.mechanismsOfAction?.rows ?? []).map(({ mechanismOfAction, actionType, targets }) => ({
        text: mechanismOfAction,
        action: actionType,
        targets: targets.map((gene) => ({ id: gene.id, name: gene.approvedSymbol })),
      })),
      indications: (drug.indications?.rows ?? []).flatMap(({ disease, maxClinicalStage: stage }) =>
        disease ? { ...disease, stage } : [],
      ),
    };
  }

  async geneticPointers(id: string, targets: readonly string[], options?: SearchOptions): Promise<GeneticPointer[]> {
    const reply = z.object({ disease: z.object({ evidences: z.object({ rows: listOf(Directed) }) }).nullable() });
    const { disease } = await this.#ask(GENETIC_DIRECTIONS, { id, targets }, reply, options);
    return (disease?.evidences.rows ?? []).map(({ target, directionOnTarget, directionOnTrait }) => ({
      targetId: target.id,
      wanted: (directionOnTarget === "LoF") === (directionOnTrait === "protect") ? "lower" : "raise",
    }));
  }

  async #ask<Data>(
    query: string,
    variables: Record<string, unknown>,
    schema: z.ZodType<Data>,
    { signal, onRequest }: SearchOptions = {},
  ): Promise<Data> {
    const reply = await this.#http.post("graphql", {
      json: { query, variables },
      read: (body) => Envelope.parse(JSON.parse(body)),
      signal,
      onRequest,
    });
    // A field that failed comes back null, which would read as "there is none".
    if ("errors" in reply) throw new SearchError("Open Targets reported an error in place of data. Try again later.");
    const { data } = schema.safeParse(reply.data);
    if (!data) throw new SearchError("Open Targets sent data of an unknown shape. Its schema may have changed.");
    return data;
  }
}

function toDrugs(owner: z.infer<typeof WithDrugs> | null): ListedDrug[] {
  const rows = owner?.drugAndClinicalCandidates?.rows.flatMap(({ drug, ...row }) => (drug ? { drug, ...row } : []));
  return (rows ?? []).map(({ drug, maxClinicalStage, clinicalReports }) => ({
    ...drug,
    stage: maxClinicalStage,
    stopped: clinicalReports
      .map(({ id, trialOverallStatus, trialWhyStopped }) => ({
        id: id.toUpperCase(),
        status: trialOverallStatus.toUpperCase(),
        whyStopped: trialWhyStopped,
      }))
      .filter(({ status }) => STOPPED_STATUSES.includes(status)),
  }));
}
