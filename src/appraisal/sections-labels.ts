import { type Span, splitSentences } from "../text/sentences.js";
import { anyOf } from "./patterns.js";

export type Role = "background" | "aim" | "method" | "result" | "conclusion" | "other";

type Label = { start: number; end: number; roles: readonly Role[] | undefined };

type Placing = { hasColon: boolean; opensLine: boolean; followsLabel: boolean };

const ROLE_WORDS: [Role, RegExp][] = [
  ["background", anyOf("backgrou?n?ds? introduction context rationale importance known ethnopharmacological problem")],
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
    anyOf(`conclusions? interpretation discussions? implications? significance relevance lessons answer opinion
      recommendations? messages?`),
  ],
  [
    "other",
    anyOf(`registrations? registered register registry identifier funding funded sponsorship support copyright keywords?
      words supplementary disclosures? abbreviations ethics dissemination acknowledge?ments? limitations? interests?
      level classification cite eudract prospero isrctn id references`),
  ],
];
const UNTITLED = anyOf("abstract summary unlabell?ed highlights points");
const FILLER =
  anyOf(`s and of the for in to on with is what this main major primary secondary principal key study trials?
  clinical research data authors? reviewers? statement statistical used experimental recent review systematic number
  numbers date unique electronic strategy evidence inclusion eligibility areas expert already wider practice practical
  size duration role chance reasons caution competing conflicts? graphical lay cancer survivors`);

const LABEL_WORDS = [FILLER, UNTITLED, ...ROLE_WORDS.map(([, pattern]) => pattern)];

// A label opens the text, a line or a sentence; in capitals it may follow anything.
const OPENS = /(?<=^ {0,3}|\n[ \t]{0,8}|[.?!)\]:%] {0,3}|[\p{Ll}\d] (?=[A-Z]{4}))/u;
const NAME = /\[?(\p{Lu}[\p{L}'’,&/() -]{1,70}?)\]?/u;
const MARK = /\s?[:：]|\s?[—–]:?|\.?--| - |\.(?=\s)|(?= {0,3}\r?\n)/u;
// With no mark, a label ends where a capitalised sentence starts: "RESULTSThe", "Results A total of".
const GLUED =
  /(?<=[A-Z]{3})[ -]?(?=[A-Z][a-z]|A [a-z])|(?<=Background|Objectives?|Purpose|Methods|Results|Conclusions?) ?(?=[A-Z\d])/u;
const CANDIDATE = `${OPENS.source}${NAME.source}(?:${MARK.source}|${GLUED.source})`;

// More sentences than an opening section holds.
const LONG_OPENING = 5;

/** The sentences between the labels, each with the roles that its label allows: any, if undefined. */
export function splitByLabels(content: string): (Span & { allowed: Label["roles"] })[] {
  const labels = [{ start: 0, end: 0, roles: undefined }, ...findLabels(content)];
  const labelsFindings = labels.some(({ roles }) => roles?.includes("result") || roles?.includes("conclusion"));
  return labels.flatMap(({ end, roles }, index) => {
    const next = labels[index + 1];
    const sentences = splitSentences(content.slice(end, next?.start)).filter(({ text }) => /[\p{L}\d]/u.test(text));
    // Some records keep their first label and lose the others.
    const runsOn = !next && !labelsFindings && !roles?.includes("other") && sentences.length > LONG_OPENING;
    const allowed =
      roles ?? (index === 0 && next?.roles?.join() === "method" ? (["background", "aim"] as const) : undefined);
    return sentences.map(({ text, start }, at) => ({
      text,
      start: end + start,
      allowed: runsOn && at > 0 ? undefined : allowed,
    }));
  });
}

function findLabels(content: string): Label[] {
  const labels: Label[] = [];
  const candidates = new RegExp(CANDIDATE, "gu");
  for (let match = candidates.exec(content); match; match = candidates.exec(content)) {
    const label = readLabel(match[1] ?? "", {
      hasColon: match[0].endsWith(":"),
      opensLine: content[match.index - 1] === "\n",
      followsLabel: labels.length > 0,
    });
    if (label) labels.push({ start: match.index, end: candidates.lastIndex, roles: label.roles });
    else candidates.lastIndex = match.index + 1;
  }
  return labels;
}

function readLabel(name: string, { hasColon, opensLine, followsLabel }: Placing): Pick<Label, "roles"> | undefined {
  const words: string[] = name.toLowerCase().match(/[\p{L}-]+/gu) ?? [];
  const named = ROLE_WORDS.filter(([, pattern]) => words.some((word) => pattern.test(word))).map(([role]) => role);
  const known = words.every((word) => LABEL_WORDS.some((pattern) => pattern.test(word)));
  const capitals = name === name.toUpperCase();
  // "Primary outcome: RR 0.8" and "Patients with cancer: ..." are prose inside a section, not the start of one.
  const prose = !capitals && /^(?:primary|secondary) (?:outcome|end)|^(?:patients|subjects) (?:with|in|on)/i.test(name);
  if (named.length > 0 && !prose && (known || (capitals && hasColon))) return { roles: settle(named, words) };
  if (known && words.some((word) => UNTITLED.test(word))) {
    return { roles: followsLabel && words.includes("summary") ? ["conclusion"] : undefined };
  }
  // A heading of the authors' own, such as "FUTURE DIRECTIONS:". Short capitals are more likely an abbreviation.
  return capitals && hasColon && opensLine && name.length > 6 ? { roles: undefined } : undefined;
}

/** Labels of several words name a mix ("methods and results") or one thing ("clinical relevance of the results"). */
function settle(named: Role[], words: string[]): Role[] {
  const has = (role: Role): boolean => named.includes(role);
  if (has("other") && !has("result") && !has("conclusion")) return ["other"];
  if (has("background")) return has("method") ? ["background", "aim", "method"] : ["background", "aim"];
  if (words.includes("implications") || words.join(" ") === "patient summary") return ["conclusion"];
  if (words.join(" ").match(/^outcomes?$|^case\b/)) return ["method", "result"];
  return named.filter((role) => role !== "other");
}
