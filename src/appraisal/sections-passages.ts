import type { Part, Passage } from "../domain/evidence.js";
import { splitSentences } from "../text/sentences.js";
import { phrases } from "./patterns.js";
import { type Role, splitByLabels } from "./sections-labels.js";
import { inferRoles } from "./sections-wording.js";

const FIXED: Partial<Record<Part, Role>> = {
  introduction: "background",
  methods: "method",
  table: "other",
  references: "other",
  other: "other",
};

// "[3]", "[3, 5-7]", "Smith et al", "(Smith & Doe, 2010)". An interval has decimals, or follows a figure.
const CITES =
  /(?<![\d%] ?|\b(?:CI|IQR|range),? )\[\d{1,3}(?:\s?[,–-]\s?\d{1,3})*\]|\bet al\b|\band (?:colleagues|co-?workers)\b|\p{Lu}\p{Ll}+,? \(?(?:19|20)\d\d[a-z]?[);]/u;
const DATE = /\b(?:January|February|March|April|May|June|July|August|September|October|November|December),? \d{4}/g;
// In a discussion, "(12)" is a reference too; in results it is more often a percentage.
const CITES_IN_BRACKETS = /(?<![\d%] ?)\(\d{1,3}(?:\s?[,–-]\s?\d{1,3})*\)/;
const OTHERS =
  phrases(`(?:previous|prior|earlier|recent|other|another|published|past|several|many|some)_(?:\\S+_){0,3}(?:stud(?:y|ies)|trials?|reports?|research(?:ers)?|reviews?|meta_analys[ie]s|work|authors|investigators|RCTs?)
  literature (?:studies|trials|authors|others|they)_(?:have_|had_|also_)?(?:shown?|showed|found|reported|suggest(?:ed)?|demonstrated)
  (?:has|have)_(?:\\w+_)?been_(?:shown|found|reported|associated|suggested|linked|demonstrated) (?:is|are)_(?:well_)?known
  (?:we|our_group)_(?:have_|had_)?previously previously_(?:shown?|showed|reported|found|published) (?:that|their)_(?:study|trial)
  (?:future|further|larger)_(?:\\S+_){0,3}(?:stud(?:y|ies)|trials?|research)`);
const OWN =
  phrases(`we_(?:\\w+_){0,2}(?:found|find|observed?|showed|shown?|saw|demonstrated?|conclude|noted|detect(?:ed)?)
  (?:our|(?:the_)?(?:present|current))_(?:\\S+_){0,2}(?:study|trial|results?|findings?|data|analysis|review|patients|cohort)
  this_(?:\\S+_){0,4}(?:study|trial|review|meta_analysis) in_(?:conclusion|summary)`);
const SUMS_UP = phrases("conclude in_(?:conclusion|summary)");
const SUPPOSES = phrases("if whether hypothesi[sz]ed expected assum\\w+ anticipated possible_that speculate");

/**
 * The sentences of one passage of a full text. Its part of the paper decides, but talk of other studies is background
 * wherever it stands, and in a discussion only what the authors claim as their own is a finding.
 */
export function readPassage(
  { text, part }: Passage,
  opensText: boolean,
): { text: string; start: number; role: Role }[] {
  const fixed = part && FIXED[part];
  if (fixed) return splitSentences(text).map((sentence) => ({ ...sentence, role: fixed }));
  const sentences = part
    ? splitSentences(text).map((sentence) => ({
        ...sentence,
        allowed: [part === "conclusions" ? "conclusion" : "result"] as Role[],
      }))
    : splitByLabels(text);
  const roles = inferRoles(sentences);
  let aboutOthers = false;
  return sentences.map(({ text, start, allowed }, at) => {
    const role = roles[at] ?? "other";
    const own = OWN.test(text);
    // "Mortality fell by half" may go on from "Smith et al. gave the drug to 40 adults".
    const goesOn = aboutOthers && !own && part !== "results" && (part !== undefined || !opensText);
    aboutOthers = goesOn || speaksOfOthers(text, part);
    if (role !== "result" && role !== "conclusion") return { text, start, role };
    const mustClaim = part === "discussion" || (!part && !allowed && !opensText && !hasStatistics(text));
    if (aboutOthers || (mustClaim && (!own || SUPPOSES.test(text)))) return { text, start, role: "background" };
    return { text, start, role: SUMS_UP.test(text) ? "conclusion" : role };
  });
}

function speaksOfOthers(text: string, part: Part | undefined): boolean {
  return (
    CITES.test(text.replace(DATE, "")) || OTHERS.test(text) || (part !== "results" && CITES_IN_BRACKETS.test(text))
  );
}

const hasStatistics = (text: string): boolean => /\bp ?[<=>] ?0?\.\d|\bCI\b|confidence interval/i.test(text);
