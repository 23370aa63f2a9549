import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import { phrases } from "../appraisal/patterns.js";
import type { Evidence } from "../domain/evidence.js";

/** The headings under which findings without a stance are shown, in this order. */
export const THEMES = [
  "Effects",
  "Comparisons with other treatments",
  "Harms",
  "Mechanism",
  "Dose and delivery",
  "Risk and prognosis",
  "Diagnosis",
  "Costs",
  "Other findings",
] as const;
export type Theme = (typeof THEMES)[number];

const HARM = `adverse_(?:drug_)?(?:events?|effects?|reactions?|experiences?) side_effects? toxic_effects?
  (?<!(?:amyloid|Aβ|tau)_)(?:hepato|nephro|cardio|oto)?toxicit(?:y|ies) imaging_abnormalit(?:y|ies) ARIA
  (?:infusion|injection|allergic|hypersensitivity|skin)_(?:related_|site_)?reactions?`;
const COST = "costs? economic QALYs?";
// In "a lower rate of side effects", the thing that changed sets the theme.
const NOT_OF_HARM_OR_COST = `(?!_(?:\\S+_){0,3}(?:${`${HARM} ${COST}`.split(/\s+/).join("|")}))`;

type Cues = [Theme, RegExp][];

const CUES: Cues = [
  [
    "Effects",
    phrases(`effica\\w+ effective\\w* benefi\\w+ relie[fv]\\w* slow(?:s|ed|ing) superior useful safe(?:_and|,)_effective
      (?:improv|reduc|lower|decreas)\\w*${NOT_OF_HARM_OR_COST}`),
  ],
  ["Comparisons with other treatments", phrases("non_?inferior(?:ity)? head_to_head")],
  ["Harms", phrases(`${HARM} harms? (?:un)?safe safety tolerated tolerability complications?`)],
  ["Costs", phrases(COST)],
  ["Diagnosis", phrases("diagnostic specificity predictive_value screening_test")],
  [
    "Mechanism",
    // "Receptor blockers" and "enzyme inhibitors" only name a class of drug.
    phrases(`mechanisms? pathways? expression bind(?:s|ing) mediat(?:es?|ed|ing) activat(?:es?|ed|ion)
      (?:receptor|enzyme)s?(?!_(?:(?:ant)?agonist|blocker|inhibitor|positive|negative))`),
  ],
  [
    "Dose and delivery",
    phrases("pharmacokinetic\\w* bioavailab\\w+ dose_(?:response|related|dependent) dosing half_life"),
  ],
];
/** Words that lead into any subject ("was associated with adverse events"), so they decide only where no cue does. */
const WEAK_CUES: Cues = [
  ["Harms", phrases("discontinu\\w+ withdrawals")],
  ["Effects", phrases("placebo")],
  ["Risk and prognosis", phrases("risks? associat\\w+ predict\\w+ prognos\\w+ prevalence incidence")],
];

function firstCue(cues: Cues, sentence: string): Theme | undefined {
  const found = cues.map(([theme, cue]) => ({ theme, at: sentence.search(cue) })).filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at)[0]?.theme;
}

/**
 * A sentence is about what it names first, or about `wanted` if it names that at all. A study of animals or cells is
 * always about mechanism.
 */
export function themeOf(sentence: string, source: Evidence, wanted?: Theme): Theme {
  if (isPreclinical(appraiseRecord(source))) return "Mechanism";
  if (wanted && CUES.some(([theme, cue]) => theme === wanted && cue.test(sentence))) return wanted;
  return firstCue(CUES, sentence) ?? firstCue(WEAK_CUES, sentence) ?? "Other findings";
}
