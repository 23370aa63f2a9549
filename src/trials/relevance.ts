import type { Evidence } from "../domain/evidence.js";
import type { Registration } from "../domain/trial.js";
import { isInactiveControl } from "../text/controls.js";
import { mentionsOf, names, type Subject } from "./subject.js";

type Arm = NonNullable<Registration["arms"]>[number];

const DUMMY = /\b(?:placebos?|sham|dummy|vehicle)\b/i;
const BESIDE = /\s(?:\+|plus|and|or|with|vs\.?|versus)\s|[+,;]/i;
const NOT_UNDER_TEST = /\b(?:rescue|background|concomitant)\b/i;
const GIVEN_ALREADY =
  /\b(?:on|receiving|taking|using|failing|failed|despite|after|(?:add-?on|added|adjunct\w*|addition|respon\w+|refractory|resistant|intolerant) (?:therapy |treatment )?to|(?:controlled|treated) (?:with|by))\s+(?:\w+\s+)?$/i;
const DESCRIBES_PATIENTS = /^[- ](?:induced|associated|resistant|refractory|intoleran|treated|na[iï]ve|non-?respon)/i;
const HEALTHY = /\bhealthy (?:\w+ ){0,3}(?:volunteers?|subjects?|participants?)\b|^healthy$/i;

/** Whether a registration is of a trial that tests the intervention in the condition, and does not just name them. */
export function testsSubject(record: Evidence, subject: Subject): boolean {
  const { registration, citation } = record;
  if (!registration || (registration.studyType ?? "INTERVENTIONAL") !== "INTERVENTIONAL") return false;
  const titles = [citation.title, registration.officialTitle ?? ""];
  return (
    isInCondition(registration, titles, subject) &&
    (subject.group.length === 0 || names(subject.group, `${titles.join("\n")}\n${record.content}`)) &&
    (subject.intervention.length === 0 || testsIntervention(registration, titles, subject))
  );
}

function isInCondition(registration: Registration, titles: string[], subject: Subject): boolean {
  const { conditions, conditionHeadings = [], primaryOutcomes = [] } = registration;
  if (subject.condition.length === 0) return true;
  const named = (texts: string[]): boolean => texts.some((text) => names(subject.condition, text));
  if (subject.conditionIsOutcome) {
    return named([...conditions, ...conditionHeadings, ...titles, ...primaryOutcomes.map(({ measure }) => measure)]);
  }
  // A study of blood levels in volunteers is often filed under the disease that the drug is meant for.
  const inVolunteers = titles.some((title) => HEALTHY.test(title) && !names(subject.condition, title));
  const onlyHealthy = conditions.length > 0 && conditions.every((condition) => HEALTHY.test(condition));
  return !inVolunteers && !onlyHealthy && named([...conditions, ...conditionHeadings, ...titles]);
}

/** "Aspirin or placebo" gives aspirin; "Placebo for aspirin" gives nothing. */
function activePart(name: string): string {
  if (NOT_UNDER_TEST.test(name)) return "";
  return DUMMY.test(name)
    ? name
        .split(BESIDE)
        .filter((part) => !DUMMY.test(part))
        .join(", ")
    : name;
}

function testsIntervention(registration: Registration, titles: string[], subject: Subject): boolean {
  const { interventions, otherNames = {}, arms = [] } = registration;
  const aliases = new Map(Object.entries(otherNames));
  const spelt = (list: string[]): string =>
    list.flatMap((name) => (activePart(name) ? [activePart(name), ...(aliases.get(name) ?? [])] : [])).join(", ");
  const gives = (list: string[]): boolean => names(subject.intervention, spelt(list));
  const others = (list: string[]): string[] =>
    list.filter((name) => activePart(name) && !isInactiveControl(name) && !gives([name]));

  if (!gives(interventions)) {
    // The list may hold only a code name, or the parts of a programme.
    const isAboutAnother = titles.some((title) => names(others(interventions), title.replace(/\([^)]*\)/g, "")));
    const isAlias = titles.some((title) => others(interventions).some((name) => isBracketedWith(name, title, subject)));
    return isAlias || (!isAboutAnother && titles.some((title) => isTestedInTitle(title, subject)));
  }
  const described = arms.filter((arm) => arm.interventions.length > 0 || arm.type === "NO_INTERVENTION");
  const giving = described.filter((arm) => gives(arm.interventions));
  if (described.length < 2 || giving.length === 0) {
    const naming = titles.filter((title) => names(subject.intervention, title));
    const isBackground = naming.length > 0 && !naming.some((title) => isTestedInTitle(title, subject));
    return !isBackground || others(interventions).length === 0;
  }
  if (giving.length === described.length) {
    // Given to everyone, it is tested only if the arms differ in nothing else, as with two doses.
    const rest = described.map((arm) => others(arm.interventions).toSorted().join());
    return new Set(rest).size === 1;
  }
  const rivals = described.filter((arm) => !giving.includes(arm));
  const isFairRival = (arm: Arm): boolean =>
    others(arm.interventions).length === 0 || names(subject.comparator, spelt(arm.interventions));
  // As the mere yardstick for another treatment, it is not what the trial tests.
  const isYardstick =
    giving.every(({ type }) => type === "ACTIVE_COMPARATOR") && rivals.some(({ type }) => type === "EXPERIMENTAL");
  return !isYardstick || rivals.some(isFairRival);
}

function isTestedInTitle(title: string, { intervention }: Subject): boolean {
  return mentionsOf(intervention, title).some(
    ({ start, end }) => !GIVEN_ALREADY.test(title.slice(0, start)) && !DESCRIBES_PATIENTS.test(title.slice(end)),
  );
}

/** "GS-5734 (Remdesivir)" names one thing twice. */
function isBracketedWith(name: string, title: string, { intervention }: Subject): boolean {
  const pairs = [...title.matchAll(/(\S+) \(([^)]*)\)/g)];
  return pairs.some(([, before = "", inside = ""]) => names([name], before) && names(intervention, inside));
}
