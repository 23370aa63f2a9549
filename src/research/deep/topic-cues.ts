import { phrases } from "../../appraisal/patterns.js";
import type { Topic } from "../../domain/deep.js";
import type { Evidence } from "../../domain/evidence.js";
import { themeOf } from "../../report/themes.js";

const GROUP = phrases(`sub_?groups? sub_?populations? (?:regardless|irrespective)_of_(?:age|sex|gender|race|baseline)
  (?:men|males)_(?:and|than|than_in|or)_(?:women|females) (?:women|females)_(?:and|than|than_in|or)_(?:men|males)
  elderly older_(?:adults|people|patients|persons|individuals) children adolescents? pa?ediatric pregnan\\w+
  (?:non_?)?carriers (?:homo|hetero)zygo\\w+ (?:renal|hepatic)_impairment ethnic\\w*
  (?:aged|older_than|younger_than)_[≥>]?\\d+`);
const DOSE_COMPARED = phrases(`dose_(?:response|related|dependent|dependently|ranging|effect) dosing
  (?:high|higher|highest|low|lower|lowest|optimal|optimum|effective|starting|second|both|all)_dos(?:es?|ages?)
  (?:high|moderate|low)_intensity (?:more|less)_intensive`);
const AMOUNTS = /\d+(?:\.\d+)?(?=(?:(?:,|,? and|,? or) \d+(?:\.\d+)?)*[ -]?(?:mg|[µμ]g|mcg|IU)\b(?!\/d?l))/gi;
const MECHANISM = phrases(`mechanisms? mode_of_action pathways? bind(?:s|ing) affinity signall?ing mediated
  (?:up|down)_?regulat\\w+ inhibit(?:s|ed|ing|ion_of) activat(?:es|ed|ion) vasoconstrict\\w+ pleiotropic`);

/** Two amounts with no other drug's name beside them are two doses of one drug. */
const comparesDoses = (text: string, namesRival: boolean): boolean =>
  DOSE_COMPARED.test(text) || (!namesRival && new Set(text.match(AMOUNTS)).size > 1);

/** Whether a sentence speaks to the topic. `namesRival`: it names a drug other than the subject. */
export function isAbout(topic: Topic, text: string, source: Evidence, namesRival: boolean): boolean {
  if (topic === "benefit") return themeOf(text, source) === "Effects";
  if (topic === "harms") return themeOf(text, source, "Harms") === "Harms";
  if (topic === "mechanism") return MECHANISM.test(text) && themeOf(text, source, "Mechanism") === "Mechanism";
  return topic === "dose" ? comparesDoses(text, namesRival) : GROUP.test(text);
}
