import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import { readSentences } from "../appraisal/sections.js";
import type { Evidence } from "../domain/evidence.js";
import type { Candidate, Landscape, Lead } from "../domain/repurposing.js";
import { capitalise, listOf } from "../text/phrases.js";
import { enrolledNobody } from "../trials/due.js";
import { names } from "../trials/subject.js";
import { namesAnyOf, namesOf } from "./names.js";
import { APPROVAL, describeStage, furthest, stageRank } from "./stages.js";

const USES_SHOWN = 4;
const IN_PEOPLE = ["rct", "non-randomized", "observational", "case-report"];
const GIVEN =
  /\b(?:patients|trials?|phase (?:[1-3]|I+)|approved|clinical(?:ly)?|placebo|effective|efficacy|prophyla\w+)\b/i;
const ONLY_PROPOSED = /\b(?:warrant|need|should|could|may|might|potential|candidate|future|repurpos|propos)/i;

/** Whether, and how far, the drug was tried in this disease. `records` are those that name or test it. */
export function standingOf(
  lead: Lead,
  records: readonly Evidence[],
  { disease, searched }: Landscape,
): Pick<Candidate, "group" | "stage"> {
  const { name, stageHere } = lead;
  if (stageHere === APPROVAL) return { group: "approved", stage: describeStage(APPROVAL) };
  const begun = records.flatMap(({ registration }) =>
    registration && !enrolledNobody(registration) ? registration : [],
  );
  const phases = begun.map(({ phases = [] }) => phases.join().replace(",PHASE", "_").replace("PHASE", "PHASE_"));
  const stage = furthest([stageHere, ...phases]);
  if (stage && stageRank(stage) > 0) return { group: "tried", stage: describeStage(stage) };
  if (begun.length > 0 || stageHere === "UNKNOWN") return { group: "tried", stage: describeStage("UNKNOWN") };

  const namesDrug = namesAnyOf(namesOf(lead));
  const papers = records.filter(
    (record) =>
      !record.registration &&
      !isPreclinical(appraiseRecord(record)) &&
      names(disease.names, `${record.citation.title}\n${record.content}`),
  );
  const isStudy = (paper: Evidence): boolean =>
    IN_PEOPLE.includes(appraiseRecord(paper).design) && names(disease.names, paper.citation.title);
  if (papers.some((paper) => isStudy(paper) && namesDrug(paper.citation.title)))
    return { group: "tried", stage: "Studied in people" };
  // To call a drug untried is the stronger claim, so a second-hand report of its use is enough to withhold it.
  const tellsOfUse = (paper: Evidence): boolean =>
    names(disease.names, paper.citation.title) &&
    readSentences(paper).some(
      ({ text }) => namesDrug(text) && (isStudy(paper) || (GIVEN.test(text) && !ONLY_PROPOSED.test(text))),
    );
  if (papers.some(tellsOfUse)) return { group: "tried", stage: "Use in people is mentioned" };
  if (stageHere) return { group: stageHere === "PRECLINICAL" ? "untried" : "tried", stage: describeStage(stageHere) };
  return { group: "untried", stage: searched.includes(name) ? "No study in people found" : "Not fully checked" };
}

export function describeDevelopment({ approvedFor = [], stageAnywhere }: Lead): string {
  const more = approvedFor.length - USES_SHOWN;
  const uses = [...approvedFor.slice(0, USES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  if (uses.length > 0) return capitalise(listOf(uses));
  if (stageAnywhere === APPROVAL) return "Approved; use not listed";
  if (!stageAnywhere || stageRank(stageAnywhere) === 0) return "Not known";
  return `No approval listed (reached ${describeStage(stageAnywhere).toLowerCase()})`;
}
