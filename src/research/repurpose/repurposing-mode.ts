import { InputError } from "../../domain/errors.js";
import type { Evidence } from "../../domain/evidence.js";
import type { DiseaseTargets, DrugTargetSource, Landscape } from "../../domain/repurposing.js";
import type { StopReason } from "../../domain/run.js";
import { mergeDuplicates } from "../../evidence/merge.js";
import { withSynonyms } from "../../planning/synonyms.js";
import { questionAbout } from "../../repurposing/candidates.js";
import { drugsNamedIn, namesAnyOf, namesOf } from "../../repurposing/names.js";
import { composeRepurposingReport } from "../../repurposing/report.js";
import { toLead, toRecord } from "../../repurposing/shortlist.js";
import { countOf } from "../../text/phrases.js";
import { checkRetractions } from "../check-retractions.js";
import type { RunContext } from "../context.js";
import { heardNothing, type Keep, type Mode } from "../mode.js";
import { isWanted } from "../search-round.js";
import { combineResults } from "../search-sources.js";
import { together } from "../together.js";
import { type Database, openDatabase } from "./ask-database.js";
import { isDispensable, withEarlierLeads } from "./earlier-leads.js";
import { asDiseaseId, findDisease } from "./find-disease.js";
import { findLeads } from "./find-leads.js";
import { readKeyPapers } from "./read-key-papers.js";
import { checkDrugTrials, searchDrugs, searchGenetics, surveyDisease } from "./search-literature.js";

const LITERATURE_LEADS = 30;
const ALONE = "so the candidates come from the literature alone, without targets or approvals.";

/** Which existing drugs might treat the disease that the question names. Without a source, only papers are read. */
export function repurposingMode(targets?: DrugTargetSource): Mode {
  return {
    gather: (_, context, keep) => gather(targets && openDatabase(targets, context), context, keep),
    async write(run, _, { emit }) {
      emit({ type: "synthesizing" }, "Ranking the candidates and checking their quotes");
      const report = composeRepurposingReport(run, run.repurposing ?? emptyLandscape([run.question]));
      return { report, assessment: null, warnings: [], fallbacks: [] };
    },
  };
}

function emptyLandscape(names: string[]): Landscape {
  return { disease: { names }, basis: "literature", targets: [], leads: [], passedOver: [], searched: [] };
}

async function gather(database: Database | undefined, context: RunContext, keep: Keep): Promise<StopReason> {
  const { request, notices, earlier, tools, budget, emit } = context;
  const typed = request.question;
  const sources = tools.map(({ name }) => name);
  if (!database && asDiseaseId(typed))
    throw new InputError("An id cannot be looked up offline. Give the disease's name.");

  if (database)
    emit({ type: "searching", round: 1, sources: ["opentargets"] }, "Looking up the disease in Open Targets");
  const disease = database && (await findDisease(typed, database));
  const lookUps = [...(database?.log ?? [])];
  const before = earlier?.landscape;
  const known = !disease && before?.basis === "open-targets" && lookUps.at(-1)?.error ? before.disease : undefined;
  if (!disease && !known && asDiseaseId(typed)) {
    await keep({
      searches: lookUps,
      warnings: [`${lookUps[0]?.error} Give the disease's name to use the literature alone.`],
    });
    return "sources-unavailable";
  }
  // A part of the name, such as "fibrosis", would let other diseases in.
  const isOtherName = disease && !asDiseaseId(typed) && !namesAnyOf([typed])(disease.name);
  const names = known?.names ?? withSynonyms([disease?.name ?? typed, ...(isOtherName ? [typed] : [])]);
  await keep({ searches: lookUps, warnings: known ? [] : describeLookUp(typed, disease, database) });

  emit({ type: "searching", round: 1, sources }, `Searching for drugs studied in ${names[0]}`);
  const survey = await surveyDisease(names, context);
  const wanted = (records: Evidence[]): Evidence[] => records.filter((record) => isWanted(record, request));
  const named = drugsNamedIn(wanted(survey.evidence), names);
  if (disease) emit({ type: "hypothesizing" }, "Scoring the disease's targets and finding the drugs that act on them");
  const { warnings, ...found } =
    disease && database
      ? await findLeads(disease, named, database)
      : {
          targets: [],
          leads: named.slice(0, LITERATURE_LEADS).map((name) => toLead({ name, sightings: [] })),
          passedOver: named.slice(LITERATURE_LEADS),
          warnings: [],
        };
  const today: Landscape = {
    ...found,
    disease: { id: disease?.id, names },
    basis: disease ? "open-targets" : "literature",
    searched: [],
  };
  // A shortlist drawn up while a source was down would pass for news.
  const needed = database?.log.filter(({ query }) => !isDispensable(query, before)) ?? [];
  const hasGaps = [...needed, ...survey.searches].some(({ error }) => error);
  const landscape = before && hasGaps ? before : withEarlierLeads(today, before);
  const { leads } = landscape;
  const records = leads.flatMap((lead) => toRecord(lead, names[0] ?? typed));
  const namesLead = namesAnyOf(leads.flatMap(namesOf));
  const surveyed = wanted(survey.evidence).filter(
    ({ citation, content }) =>
      namesLead(`${citation.title} ${content}`) || request.include.includes(citation.pmid ?? ""),
  );
  let searches = [...lookUps, ...survey.searches];
  await keep({
    repurposing: landscape,
    evidence: [...records, ...surveyed],
    searches,
    warnings: [...survey.warnings, ...warnings],
  });
  // That the database lacks the name is no finding, if no other source was heard.
  if (!disease && heardNothing(survey)) {
    await keep({ searches: searches.filter(({ error }) => error) });
    return "sources-unavailable";
  }

  emit({ type: "searching", round: 2, sources }, `Reading the studies and trials of ${countOf(leads.length, "drug")}`);
  const symbols = landscape.targets
    .map(({ symbol }) => symbol)
    .filter((symbol) => leads.some(({ actions }) => actions.some(({ target }) => target === symbol)));
  const [[studies, genetics], trials] = await together(
    together(searchDrugs(leads, names, context), searchGenetics(symbols, names, context)),
    checkDrugTrials(leads, names, context),
  );
  const papers = combineResults([studies, genetics]);
  // The look-up's copy of a registration is the fuller one.
  const replaced = new Set(trials.evidence.filter(({ registration }) => registration).map(({ id }) => id));
  const others = [...surveyed, ...wanted(papers.evidence)].filter(({ id }) => !replaced.has(id));
  const evidence = mergeDuplicates([...others, ...trials.evidence]);
  searches = [...searches, ...papers.searches];
  await keep({
    repurposing: { ...landscape, searched: [...new Set([...studies.searched, ...(before?.searched ?? [])])] },
    evidence: [...records, ...evidence],
    searches,
    trialCheck: trials.check,
    warnings: [...papers.warnings, ...trials.warnings],
  });
  emit(
    { type: "search_complete", round: 2, searches: papers.searches, evidenceCount: evidence.length },
    `Found ${countOf(evidence.length, "record")}`,
  );

  const further = await readKeyPapers({ evidence, trialCheck: trials.check }, landscape, context);
  await keep({ ...further, evidence: [...records, ...further.evidence], searches: [...searches, ...further.searches] });
  const read = { ...further, trialCheck: trials.check };
  const all = (await earlier?.carryOver(read, questionAbout(leads.flatMap(namesOf), names), context)) ?? read;
  const { trialCheck } = all;
  if (earlier) await keep({ evidence: [...records, ...all.evidence], trialCheck, warnings: all.warnings });
  if (notices) {
    emit({ type: "analyzing" }, "Checking for retractions");
    const checked = await checkRetractions(all.evidence, notices, context);
    await keep({
      evidence: [...records, ...checked.evidence],
      retractionCheck: checked.check,
      warnings: checked.warnings,
    });
  }
  return (await budget.isOutOfTime("repurposing")) ? "budget" : "no-new-evidence";
}

function describeLookUp(typed: string, disease: DiseaseTargets | undefined, database?: Database): string[] {
  if (!database) return [`Open Targets is not used offline, ${ALONE}`];
  const error = database.log.at(-1)?.error;
  if (error) return [`Open Targets could not be used, ${ALONE} ${error}`];
  if (!disease) return [`Open Targets knows no disease called "${typed}", ${ALONE} Check the spelling.`];
  const isAsTyped = asDiseaseId(typed) || namesAnyOf([disease.name])(typed);
  return isAsTyped ? [] : [`"${typed}" was taken to mean ${disease.name} (${disease.id}).`];
}
