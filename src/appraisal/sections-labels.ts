import { anyOf } from "./patterns.js";

export type Role = "background" | "aim" | "method" | "result" | "conclusion" | "other";

/** A section label, and the roles that the sentences under it may have: any, if undefined. */
type Label = { start: number; end: number; roles: readonly Role[] | undefined };

const ROLE_WORDS: [Role, RegExp][] = [
  ["background", anyOf("backgrou?n?d introduction context rationale importance known ethnopharmacological problem")],
  ["aim", anyOf("aims? objectives? object purposes? goals? hypothes[ie]s questions?")],
  [
    "method",
    anyOf(`methods? methodology materials? design settings? participants? patients? subjects? population sample animals
      interventions? exposures? measures? measurements? outcomes? end-?points? search selection criteria collection
      extraction sources? acquisition analysis statistics approach procedures? randomi[sz]ation blinding covered`),
  ],
  ["result", anyOf("results? findings? observations synthesis presentation description report case advances")],
  [
    "conclusion",
    anyOf(`conclusions? interpretation discussion implications? significance relevance lessons answer opinion
      recommendations? messages?`),
  ],
  [
    "other",
    anyOf(`registrations? registered register registry identifier funding funded sponsorship support copyright keywords?
      words supplementary disclosures? abbreviations ethics dissemination acknowledge?ments? limitations? interests?
      level classification cite eudract prospero`),
  ],
];
const UNTITLED = anyOf("abstract summary unlabell?ed highlights points");
const FILLER =
  anyOf(`s and of the for in to on with is what this main major primary secondary principal key study trials?
  clinical research data authors? reviewers? statement statistical used experimental recent review systematic number
  numbers date unique electronic strategy evidence inclusion eligibility areas expert already wider practice practical
  size duration role chance reasons caution competing conflicts? graphical lay cancer survivors`);

// A label opens the text, a line or a sentence. It ends in a mark, with its line, or where capitals give way to prose.
const CANDIDATE =
  /(?<=^|\n|[.?!)\]:%] {0,3}|[\p{Ll}\d] (?=[A-Z]{4}))\[?(\p{Lu}[\p{L}'’,&/() -]{1,70}?)\]?(?: ?[:：]|[—–]:?|--|\.(?= |\n)| - |(?<=[A-Z]{3})-(?=[A-Z][a-z ])|(?= {0,3}\r?\n)|(?<=[A-Z]{3}) ?(?=[A-Z][a-z]|A [a-z])|(?<=^.{0,0}Background|Objectives?|Purpose|Methods|Results|Conclusions?) ?(?=[A-Z][a-z]|A [a-z]))/gu;

export function findLabels(content: string): Label[] {
  const labels: Label[] = [];
  const candidates = new RegExp(CANDIDATE);
  for (let match = candidates.exec(content); match; match = candidates.exec(content)) {
    const label = readLabel(match[1] ?? "", match[0].endsWith(":"), labels.length > 0);
    if (label) labels.push({ start: match.index, end: candidates.lastIndex, roles: label.roles });
    else candidates.lastIndex = match.index + 1;
  }
  return labels;
}

function readLabel(name: string, hasColon: boolean, followsLabel: boolean): Pick<Label, "roles"> | undefined {
  const words = name.toLowerCase().match(/[\p{L}-]+/gu) ?? [];
  const named = ROLE_WORDS.filter(([, pattern]) => words.some((word) => pattern.test(word))).map(([role]) => role);
  const known = words.every((word) => [FILLER, UNTITLED, ...ROLE_WORDS.map(([, p]) => p)].some((p) => p.test(word)));
  const shouted = hasColon && name === name.toUpperCase();
  if (named.length > 0 && (known || shouted)) return { roles: settle(named, words) };
  if (known && words.some((word) => UNTITLED.test(word))) {
    return { roles: followsLabel && words.includes("summary") ? ["conclusion"] : undefined };
  }
  return undefined;
}

/** Labels of several words name a mix ("methods and results") or one thing ("clinical relevance of the results"). */
function settle(named: Role[], words: string[]): Role[] {
  const has = (role: Role): boolean => named.includes(role);
  if (has("other") && !has("result") && !has("conclusion")) return ["other"];
  if (has("background")) return has("method") ? ["background", "aim", "method"] : ["background", "aim"];
  if (words.includes("implications")) return ["conclusion"];
  if (words.join(" ").match(/^outcomes?$|^case\b/)) return ["method", "result"];
  return named.filter((role) => role !== "other");
}
