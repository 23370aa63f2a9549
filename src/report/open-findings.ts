import { readSentences } from "../appraisal/sections.js";
import type { Finding } from "../domain/report.js";
import { focusOn, NAMED, unitsOf } from "../judges/builtin/focus.js";
import type { Question } from "../judges/builtin/question.js";
import { type WeighedStudy, weightOf } from "../judges/builtin/weigh.js";
import { isDrugName } from "../text/drug-names.js";
import { coverage } from "../text/terms.js";
import { words } from "../text/words.js";
import { ANY_EVENT, findHarms } from "./outcomes/harm-names.js";
import { readHarms } from "./outcomes/read-harms.js";
import { quote, takeUpTo } from "./quote-study.js";
import { type Theme, themeOf } from "./themes.js";

const PER_THEME = 4;
const PER_DRUG = 2;
const NAMES_TREATMENTS = /\b(?:drugs?|medic\w+s|treat\w*|therap\w+|helps?|works?)\b/i;
const ON_TREATMENT: unknown[] = ["Effects", "Comparisons with other treatments", "Harms"] satisfies Theme[];
const ASKS_HOW = /^(?:how|why) (?:does|do) (?!.*\b(?:compare|affect|differ)\b)|\bmechanisms?\b|\bmode of action\b/i;
const EXPLAINS =
  /\b(?:mechanisms?|via|through|by \w+ing|mediat\w+|inhibit(?:s|ion)|activat\w+|bind\w*|blocks|requires|(?:ant)?agonis\w+)\b/i;
// An aim, a hope or a recommendation is not something found.
const NO_FINDING =
  /\b(?:awaited|ongoing|further (?:\w+ )?(?:studies|research|trials)|(?:is|are) (?:needed|warranted|discussed|reviewed))\b/i;

function wantedTheme({ asks, text }: Question): Theme | undefined {
  if (asks === "harm") return "Harms";
  return ASKS_HOW.test(text) ? "Mechanism" : undefined;
}

/** How much a sentence tells on the theme asked about. "Well tolerated" tells less than how often a harm happened. */
function tellingOf(text: string, role: string, wanted?: Theme): number {
  if (wanted === "Harms") return 2 * Number(/\d ?%/.test(text)) + Number(namesHarm(text));
  return Number(role === "conclusion") + (wanted === "Mechanism" ? 2 * Number(EXPLAINS.test(text)) : 0);
}

const namesHarm = (text: string): boolean => findHarms(text).some(({ harm }) => harm !== ANY_EVENT);

/** Each study's results and conclusions that name the subject, those closest to the question first. */
function sentencesOnTopic({ record }: WeighedStudy, asked: Question, wanted?: Theme): string[] {
  const focus = focusOn(record, asked);
  const { intervention, condition, outcome, comparator } = focus.question;
  const harms = wanted === "Harms" ? readHarms(record, focus).map(({ sentence }) => sentence) : [];
  const subject = intervention.length > 0 ? intervention : condition;
  return readSentences(record)
    .filter(({ role, text }) => (role === "result" || role === "conclusion") && !NO_FINDING.test(text))
    .filter(({ text }) =>
      [subject, comparator].every((terms) => terms.length === 0 || coverage(terms, unitsOf(text)) >= NAMED),
    )
    .filter(({ text }) => !wanted || harms.includes(text) || themeOf(text, record, wanted) === wanted)
    .map(({ text, role }) => {
      const specific = Number(themeOf(text, record) !== "Other findings");
      const score = (wanted ? 1 : 2) * coverage(outcome, unitsOf(text)) + tellingOf(text, role, wanted) + specific;
      return { text, score };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => text);
}

/** The single drugs that a study's title names. */
export const drugsInTitle = ({ record }: Pick<WeighedStudy, "record">): string[] => [
  ...new Set(words(record.citation.title).filter(isDrugName)),
];

function findingsOn(studies: readonly WeighedStudy[], question: Question, wanted?: Theme): Finding[] {
  const found = studies
    .filter(({ excluded }) => !excluded)
    .sort((a, b) => weightOf(b.appraisal) - weightOf(a.appraisal))
    .flatMap((study) => {
      const finding = quote(
        study,
        study.record.registration ? study.quotes : sentencesOnTopic(study, question, wanted),
      );
      return finding
        ? [
            {
              study,
              finding: {
                ...finding,
                theme: (!study.record.registration && wanted) || themeOf(finding.text, study.record, wanted),
              },
            },
          ]
        : [];
    });
  // Asked which drugs help, a reader wants each drug, and not the largest trials of one.
  const varied =
    question.intervention.length > 0
      ? found
      : takeUpTo(
          PER_DRUG,
          found,
          ({ study, finding }) => `${finding.theme} ${drugsInTitle(study)[0] ?? study.record.id}`,
        );
  return varied.map(({ finding }) => finding);
}

/** A drug has many actions. Asked how it does one thing, those that name that thing are wanted, if there are any. */
function onOutcome(findings: Finding[], { outcome }: Question): Finding[] {
  const naming = findings.filter(({ text }) => coverage(outcome, unitsOf(text)) >= NAMED);
  return outcome.includes("mechanism") || naming.length === 0 ? findings : naming;
}

/** Findings for an open question. One on harms or on a mechanism gets that theme alone, if any study speaks to it. */
export function findingsByTheme(studies: readonly WeighedStudy[], question: Question): Finding[] {
  const wanted = wantedTheme(question);
  const onTheme = findingsOn(studies, question, wanted);
  const findings = onTheme.length === 0 && wanted === "Mechanism" ? findingsOn(studies, question) : onTheme;
  const telling = findings.filter(({ text }) => (wanted === "Harms" ? namesHarm(text) : wanted && EXPLAINS.test(text)));
  if (telling.length > 0)
    return (wanted === "Mechanism" ? onOutcome(telling, question) : telling).slice(0, 2 * PER_THEME);
  const themes = new Set(findings.map(({ theme }) => theme));
  const isSpecific = ({ theme, text }: Finding): boolean =>
    theme !== "Other findings" && (theme !== "Harms" || namesHarm(text) || /\d ?%/.test(text));
  const asksWhatHelps = question.intervention.length === 0 && NAMES_TREATMENTS.test(question.text);
  const wantedOnes = findings.filter(
    (each) => isSpecific(each) && (!asksWhatHelps || ON_TREATMENT.includes(each.theme)),
  );
  const specific = wantedOnes.length > 0 ? wantedOnes : findings;
  const room = themes.size > 1 && question.intervention.length > 0 ? PER_THEME : 2 * PER_THEME;
  return takeUpTo(room, specific, ({ theme }) => theme);
}
