import type { HarmRow } from "../domain/outcomes.js";
import type { Finding } from "../domain/report.js";
import { countByDesign } from "../judges/builtin/describe.js";
import type { Question } from "../judges/builtin/question.js";
import { isTrialEvidence, type Weighing } from "../judges/builtin/weigh.js";
import { countOf, listOf } from "../text/phrases.js";
import { drugsInTitle } from "./open-findings.js";
import { ANY_EVENT } from "./outcomes/harm-names.js";
import { isUntreated } from "./outcomes/rate-harm.js";

const MOST_NAMED = 6;

const named = (rows: readonly HarmRow[]): string[] => [...new Set(rows.map(({ harm }) => harm))];
const listSome = (names: readonly string[]): string =>
  listOf([...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [])]);

/** The table of harms in a sentence or two, for a report whose answer is no plain yes or no. */
export function describeHarms(harms: readonly HarmRow[], { outcome, comparator }: Question): string {
  // With two drugs, a bare list would not say whose harm each is.
  if (!comparator.every(isUntreated)) return "";
  const raised = named(harms.filter(({ risk }) => risk.direction === "more" && isUntreated(risk.comparator)));
  const seen = harms.filter(({ harm, risk }) => harm !== ANY_EVENT && (risk.direction ?? "more") === "more");
  const others = named(seen).filter((harm) => !raised.includes(harm));
  const studies = new Set(seen.flatMap(({ source, alsoIn }) => [source.evidenceId, ...alsoIn])).size;
  if (raised.length > 0) {
    const also = others.length > 0 ? ` Also reported: ${listSome(others)}.` : "";
    return `More common with it than in a control group: ${listSome(raised)}.${also}`;
  }
  const where = outcome.length > 0 && others.length === 1 ? ` in ${countOf(studies, "study", "studies")}` : "";
  return others.length > 0
    ? `Reported with it${where}, though not shown to be more common than without it: ${listSome(others)}.`
    : "";
}

/** For a question that names no treatment: the drugs that the trials found are about. */
export function describeDrugs({ studies }: Weighing, { intervention }: Question): string {
  if (intervention.length > 0) return "";
  const trials = studies.filter(({ excluded, appraisal }) => !excluded && isTrialEvidence(appraisal.design));
  const drugs = trials.flatMap(drugsInTitle);
  const counts = [...new Set(drugs)]
    .map((drug) => ({ drug, count: drugs.filter((other) => other === drug).length }))
    .sort((a, b) => b.count - a.count)
    .map(({ drug, count }) => `${drug} (${count})`);
  return counts.length > 0
    ? `The trials and reviews read are on drugs that include these, by number of studies and not by benefit: ${listSome(counts)}.`
    : "";
}

/** What an open question's findings come from: the studies quoted, and not all that were read. */
export function describeQuoted({ studies }: Weighing, claims: readonly Finding[]): string {
  const ids = new Set(claims.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId)));
  const quoted = studies.filter(({ records }) => records.some(({ id }) => ids.has(id)));
  return quoted.length > 0 ? `They come from ${countByDesign(quoted)}.` : "";
}
