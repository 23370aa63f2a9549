import type { Part } from "../domain/evidence.js";

// Spaces are left out, since typeset headings are often letter-spaced: "A B S T R A C T".
const HEADINGS: [Part, string][] = [
  ["abstract", "(?:structured)?abstract summary"],
  ["introduction", "intro(?:duction)? background(?:and(?:aims?|objectives?|rationale))? relatedwork literaturereview"],
  [
    "methods",
    `(?:(?:materials?|patients?|subjects|participants|(?:research|study)?design)(?:and)?){0,2}method(?:s|ology)?(?:(?:and)?(?:design|materials|analysis))?
    experimental(?:procedures|section)`,
  ],
  ["results", "(?:main|key)?(?:results?|findings) case(?:report|presentation|description)"],
  // Where results and discussion are mixed, each sentence must show that it is the paper's own.
  ["discussion", "(?:resultsand|general)?discussion(?:andconclusions?)? comment (?:strengthsand|study)?limitations"],
  [
    "conclusions",
    "(?:summaryand|authors)?conclusions?(?:and(?:relevance|implications|recommendations|perspectives))? concludingremarks interpretation",
  ],
  ["references", "references?(?:list|cited|andnotes)? bibliography (?:literature|works)cited"],
  [
    "other",
    `acknowledge?ments? funding (?:declarationof)?(?:competing|conflicts?of)interests? declarations? disclosures? keywords
    abbreviations authors?contributions? contributors supplementary(?:materials?|information|data) supportinginformation
    appendix dataavailability(?:statement)? footnotes`,
  ],
];
const PATTERNS = HEADINGS.map(([part, names]) => ({
  part,
  pattern: new RegExp(`^(?:${names.split(/\s+/).join("|")})$`),
}));
const NUMBERING = /^\s*(?:\d+|[IVX]+[.)])/;

/** The part of a paper that a heading such as "3. Results" opens, if it is one of the usual ones. */
export function partNamed(heading: string): Part | undefined {
  const name = heading
    .replace(NUMBERING, "")
    .toLowerCase()
    .replace("&", "and")
    .replace(/[^\p{L}\d]/gu, "");
  return PATTERNS.find(({ pattern }) => pattern.test(name))?.part;
}
