import { type Reply, startStandIn } from "./stand-in.js";

type Disease = { id: string; name: string; targets?: Record<string, Record<string, number>> };
type Drug = {
  name: string;
  /** Action types by gene symbol. */
  acts?: Record<string, string>;
  /** Stages by disease name. */
  stages: Record<string, string>;
  reports?: object[];
};
export type World = {
  diseases: Disease[];
  drugs: Drug[];
  genetics?: [symbol: string, variant: string, effect: string][];
};

const gene = (symbol: string) => ({ id: `ENSG_${symbol}`, approvedSymbol: symbol });

/** Open Targets on 127.0.0.1, answering by operation name. Without `genetics` that query is refused as unknown. */
export async function startOpenTargets({ diseases, drugs, genetics }: World) {
  const named = (drug: Drug) => ({ id: `CHEMBL${drugs.indexOf(drug) + 1}`, name: drug.name.toUpperCase() });
  const furthest = ({ stages }: Drug) => (Object.values(stages).includes("APPROVAL") ? "APPROVAL" : "PHASE_2");
  const diseaseOf = (id: string) => diseases.find((disease) => disease.id === id);
  const operations = {
    Find: ({ text, kinds: [entity] }) => ({
      search: {
        hits: (entity === "drug" ? drugs.map(named) : diseases)
          .filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()))
          .map(({ id, name }) => ({ id, name, entity })),
      },
    }),
    DiseaseTargets: ({ id }) => {
      const disease = diseaseOf(id);
      const rows = Object.entries(disease?.targets ?? {}).map(([symbol, scores]) => ({
        score: Math.max(...Object.values(scores)),
        target: gene(symbol),
        datatypeScores: Object.entries(scores).map(([id, score]) => ({ id, score })),
      }));
      return { disease: disease ? { id, name: disease.name, associatedTargets: { count: rows.length, rows } } : null };
    },
    DiseaseDrugs: ({ id }) => {
      const rows = drugs
        .map((drug) => ({
          maxClinicalStage: drug.stages[diseaseOf(id).name],
          drug: named(drug),
          clinicalReports: drug.reports,
        }))
        .filter(({ maxClinicalStage }) => maxClinicalStage);
      return {
        disease: { drugAndClinicalCandidates: { rows: [...rows, { maxClinicalStage: "PHASE_1", drug: null }] } },
      };
    },
    TargetDrugs: ({ id }) => {
      const acting = drugs.filter(({ acts }) => acts?.[id.replace("ENSG_", "")]);
      const rows = acting.map((drug) => ({ maxClinicalStage: furthest(drug), drug: named(drug) }));
      return { target: { drugAndClinicalCandidates: { rows } } };
    },
    DrugProfile: ({ id }) => {
      const drug = drugs.find((each) => named(each).id === id);
      const mechanisms = Object.entries(drug.acts ?? {}).map(([symbol, actionType]) => ({
        mechanismOfAction: `${symbol} ${actionType.toLowerCase()}`,
        actionType,
        targets: [gene(symbol)],
      }));
      const indications = Object.entries(drug.stages).map(([name, maxClinicalStage]) => ({
        maxClinicalStage,
        disease: { id: diseases.find((disease) => disease.name === name)?.id ?? `EFO_${name}`, name },
      }));
      return {
        drug: {
          ...named(drug),
          maximumClinicalStage: furthest(drug),
          synonyms: [],
          mechanismsOfAction: drug.acts ? { rows: mechanisms } : null,
          indications: { rows: indications },
        },
      };
    },
    GeneticDirections: () => {
      const rows = genetics?.map(([symbol, directionOnTarget, directionOnTrait]) => ({
        target: gene(symbol),
        directionOnTarget,
        directionOnTrait,
      }));
      return rows && { disease: { evidences: { rows } } };
    },
  };
  const failures = new Map<string, Reply>();
  const server = await startStandIn(({ body }) => {
    const { query, variables } = JSON.parse(body);
    const [, operation] = /^query (\w+)/.exec(query);
    const data = operations[operation](variables);
    const refusal = { status: 400, json: { errors: [{ message: "Cannot query field" }] } };
    return failures.get(operation) ?? (data ? { json: { data } } : refusal);
  });
  return { ...server, fail: (operation: string, reply: Reply) => void failures.set(operation, reply) };
}
