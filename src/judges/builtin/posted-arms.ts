import type { Concepts } from "../../domain/concepts.js";
import { isInactiveControl } from "../../text/controls.js";
import { isDrugName } from "../../text/drug-names.js";
import { findMentions, isGeneric, tokenise, toName } from "../../text/mentions.js";
import { termUnits } from "../../text/terms.js";
import { words } from "../../text/words.js";

export type Arms<Group> = { intervention: Group; comparator: Group };

type Asked = Pick<Concepts, "intervention" | "comparator">;
type Part = "intervention" | "comparator" | "inactive" | "other";

const NAMED = 0.75;
const SUM = /\b(?:total(?! \w+(?:plasty|ectomy))|overall|pooled|combined(?! with)|all(?! doses| trans))\b/i;
/** People who changed treatment, and who stand in another group as well. */
const SWITCHED =
  /-+>|→|\b(?:then|followed by|switch\w*|cross\w*|extension|escape|rescue|sequence|first|run-in|OLE?)\b|placebo(?: ?\/| to (?!match))|\/ ?placebo/i;
const STRATUM = /\b(?:period|part|phase|cohort|stage|stratum|study) (\d\w?|[a-z]|[iv]+)\b/gi;
const JOINS = /\+|&|\b(?:plus|and|with|(?=without))\b|\/(?! ?(?:[km]?[gl]|m\W?2|day|d|week|h|hr|min|dose)\b)/i;
const DUMMY = /\b(?:placebos?|pbo|sham|dummy|vehicle)\b|^\W*(?:no|non|without)\b|\(no\b/i;
const USUAL_CARE = /\b(?:SOC|BSC|TAU)\b/i;
const LABELS = new Set(termUnits("arm experimental active comparator participants blinded double blind"));

function partOf(text: string, { intervention, comparator }: Asked): Part {
  const names = (terms: readonly string[]): boolean =>
    findMentions(
      terms.map((term) => toName(term)),
      tokenise(text),
      NAMED,
    ).length > 0;
  if (DUMMY.test(text)) return "inactive";
  if (names(intervention)) return "intervention";
  if (!wantsInactive(comparator) && names(comparator)) return "comparator";
  const isActive = /\bactive\b/i.test(text) || words(text).some(isDrugName);
  return !isActive && (isInactiveControl(text.trim()) || USUAL_CARE.test(text)) ? "inactive" : "other";
}

const wantsInactive = ([comparator]: readonly string[]): boolean => !comparator || isInactiveControl(comparator);

/** What a group got, and what else must be the same in the group that it is compared with. */
function readTitle(title: string, asked: Asked): { parts: Part[]; beside: string; stratum: string } {
  const parts = title
    .replace(STRATUM, "")
    .split(JOINS)
    .filter((text) => text.trim())
    .map((text) => ({ text, part: partOf(text, asked) }));
  const beside = parts
    .flatMap(({ text, part }) => (part === "other" ? termUnits(text) : []))
    .filter((unit) => !isGeneric(unit) && !LABELS.has(unit) && !unit.includes(" "));
  return {
    parts: parts.map(({ part }) => part),
    beside: [...new Set(beside)].sort().join(),
    stratum: title.match(STRATUM)?.join().toLowerCase() ?? "",
  };
}

/**
 * The one group of a posted table that got the intervention, and the one that differs from it only by the comparator
 * (with none asked, an inactive one). Undefined when unsure: one arm, several doses, or unnamed groups. Groups are
 * never added up. Pass `focusOn(record, question).question` to know the record's abbreviations, and the actual
 * enrolment to catch a crossover trial, whose groups are the same people.
 */
export function pickArms<Group extends { title: string; size?: number; atRisk?: number }>(
  groups: readonly Group[],
  asked: Asked,
  enrolled = Number.POSITIVE_INFINITY,
): Arms<Group> | undefined {
  const read = groups
    .filter(({ title }) => !SUM.test(title) && !SWITCHED.test(title))
    .map((group) => ({ group, ...readTitle(group.title, asked) }));
  const [treated, ...otherDoses] = read.filter(({ parts }) => parts.includes("intervention"));
  if (!treated || otherDoses.length > 0 || treated.parts.includes("comparator")) return undefined;
  const [control, ...otherControls] = read.filter(
    ({ parts, beside, stratum }) =>
      !parts.includes("intervention") &&
      beside === treated.beside &&
      stratum === treated.stratum &&
      (wantsInactive(asked.comparator) ? parts.includes("inactive") || beside !== "" : parts.includes("comparator")),
  );
  if (!control || otherControls.length > 0) return undefined;
  const people = [treated, control].reduce((sum, { group }) => sum + (group.size ?? group.atRisk ?? 0), 0);
  return people > enrolled ? undefined : { intervention: treated.group, comparator: control.group };
}
