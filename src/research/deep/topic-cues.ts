import { phrases } from "../../appraisal/patterns.js";
import type { Topic } from "../../domain/deep.js";
import type { Evidence } from "../../domain/evidence.js";
import { ANY_EVENT, findHarms, isGrave, isSymptom } from "../../report/outcomes/harm-names.js";
import { themeOf } from "../../report/themes.js";

const GROUP =
  phrases(`(?:across|between|among|all|any)_(?:\\S+_){0,6}sub_?groups (?:regardless|irrespective)_of_(?:age|sex|gender|race|baseline)
  (?:men|males)_(?:and|than|than_in|or)_(?:women|females) (?:women|females)_(?:and|than|than_in|or)_(?:men|males)
  elderly older_(?:adults|people|patients|persons|individuals) children adolescents? pa?ediatric pregnan\\w+
  (?:non_?)?carriers (?:homo|hetero)zygo\\w+ (?:renal|hepatic)_impairment ethnic\\w*
  (?:aged|older_than|younger_than)_[≥>]?\\d+`);
const DOSE_COMPARED = phrases(`dose_(?:response|related|dependent|dependently|ranging|effect) dosing
  (?:high|higher|highest|low|lower|lowest|optimal|optimum|effective|starting|second|both|all)_dos(?:es?|ages?)
  (?:high|moderate|low)_intensity (?:more|less)_intensive`);
const AMOUNTS = /\d+(?:\.\d+)?(?=(?:(?:,|,? and|,? or) \d+(?:\.\d+)?)*[ -]?(?:mg|[µμ]g|mcg|IU)\b(?!\/d?l))/gi;
const MECHANISM =
  phrases(`mechanisms? mode_of_action pathways? bind(?:s|ing) affinity signall?ing (?<!flow_)mediat(?:es|ed) agonis[mt]_(?:at|of)
  (?:up|down)_?regulat\\w+ inhibit(?:s|ed|ing|ion_of) activat(?:es|ed|ion) vasoconstrict\\w+ pleiotropic`);
const UNEXPLAINED = phrases("unclear unknown uncertain not_(?:\\S+_)?(?:known|understood|clear)");
const MORE_RISK = phrases(
  "(?:increased|higher|excess|elevated)_(?:risk|incidence|odds)_of new_onset incident_diabetes",
);

/** The harms named that are not just as likely to be what is treated. */
export const specificHarms = (text: string): string[] =>
  findHarms(text)
    .map(({ harm }) => harm)
    .filter((harm) => harm !== ANY_EVENT && !isGrave(harm) && !isSymptom(harm));

/** "Safe and well tolerated" names no harm, and would crowd out the sentences that do. */
function reportsHarm(text: string, source: Evidence): boolean {
  if (themeOf(text, source, "Harms") === "Harms")
    return findHarms(text).some(({ harm }) => !isSymptom(harm)) && !MECHANISM.test(text);
  return themeOf(text, source) !== "Effects" && (specificHarms(text).length > 0 || MORE_RISK.test(text));
}

/** Two amounts with no other drug's name beside them are two doses of one drug. */
const comparesDoses = (text: string, namesRival: boolean): boolean =>
  DOSE_COMPARED.test(text) || (!namesRival && new Set(text.match(AMOUNTS)).size > 1);

/** Whether a sentence speaks to the topic. `namesRival`: it names a drug other than the subject. */
export function isAbout(topic: Topic, text: string, source: Evidence, namesRival: boolean): boolean {
  if (topic === "benefit") return themeOf(text, source) === "Effects";
  if (topic === "harms") return reportsHarm(text, source);
  if (topic === "mechanism")
    return MECHANISM.test(text) && !UNEXPLAINED.test(text) && themeOf(text, source, "Mechanism") === "Mechanism";
  return topic === "dose" ? comparesDoses(text, namesRival) : GROUP.test(text);
}
