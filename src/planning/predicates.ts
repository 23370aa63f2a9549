import type { Understanding } from "../domain/concepts.js";

/** The verb phrase of a question: what "yes" would mean, and which concept its object names. */
export type Predicate = {
  asks: Understanding["asks"];
  object: "condition" | "outcome" | "comparator";
  before: string;
  after: string;
};

const IN = "(?: (?:in|for|at|against|as|to|during))?";
const TREATMENT = "(?: (?:treatment|therapy|option|choice|drug|strategy|way))?";

// Verbs that are also nouns or adjectives ("lower limb", "cause of death") count only where no other verb stands.
const TABLE: [asks: Predicate["asks"], object: Predicate["object"], verbs: string, ambiguous?: true][] = [
  ["equivalence", "comparator", "as \\w+ as|(?:equivalent|comparable|similar|equal|non-?inferior) to|the same as"],
  ["equivalence", "condition", `(?:ineffective|useless|not (?:effective|work|help))${IN}`],
  [
    "equivalence",
    "outcome",
    "(?:not|fail to) (?:reduce|prevent|improve|increase|affect|lower)|ha(?:s|ve) no effect on",
  ],
  ["safety", "comparator", "safer than"],
  ["benefit", "comparator", "(?:more (?:effective|efficacious)|better|superior|preferable) (?:than|to)|outperforms?"],
  ["harm", "comparator", "(?:less effective|worse|inferior) (?:than|to)"],
  ["decrease", "outcome", "(?:effective|useful) (?:in|for|at) (?:preventing|reducing|lowering|(?:the )?prevention of)"],
  ["decrease", "outcome", "helps? (?:to )?(?:prevent|reduce|lower)|protects? (?:against|from)"],
  [
    "benefit",
    "condition",
    `(?:an? )?(?:safe and )?(?:more )?(?:effective|efficacious|beneficial|useful|helpful)${TREATMENT}${IN}`,
  ],
  [
    "benefit",
    "condition",
    `(?:an? )?good${TREATMENT} for|be (?:used|given|prescribed|offered|recommended|repurposed)${IN}`,
  ],
  ["safety", "condition", `(?:an? )?(?:safe|well[- ]tolerated)${TREATMENT}(?: to (?:use|take|give))?${IN}`],
  ["harm", "condition", `(?:harmful|dangerous|unsafe|toxic|bad)${IN}`],
  ["harm", "outcome", "worsens?|impairs?|aggravates?|exacerbates?"],
  [
    "decrease",
    "outcome",
    "(?:associated with|linked to|leads? to|results? in) (?:an? )?(?:reduced|decreased|lower|less|fewer|shorter)",
  ],
  ["benefit", "outcome", "(?:associated with|linked to|leads? to|results? in) (?:an? )?(?:improved|better)"],
  [
    "increase",
    "outcome",
    "(?:associated with|linked to|leads? to|results? in) (?:an? )?(?:increased|higher|greater|more|longer)",
  ],
  [
    "increase",
    "outcome",
    "leads? to|a (?:risk factor for|cause of)|contributes? to|predisposes? to|induces?|promotes?",
  ],
  ["decrease", "outcome", "reduces?|decreases?|prevents?|shortens?|inhibits?|suppress(?:es)?|attenuates?"],
  ["increase", "outcome", "increases?|raises?|prolongs?|elevates?|boosts?|extends?"],
  ["benefit", "outcome", "improves?|relieves?|alleviates?|enhances?|ameliorates?"],
  [
    "difference",
    "outcome",
    "(?:associated|correlated?) with|(?:related|linked) to|affects?|influences?|alters?|predicts?",
  ],
  [
    "difference",
    "outcome",
    "(?:have|has) an? (?:effect|impact|influence) on|makes? a difference(?: to| in)?|differs?(?: from| between)?",
  ],
  ["benefit", "condition", `treats?|cures?|benefits?(?! of)|(?:works?|helps?)(?: with)?${IN}`, true],
  ["decrease", "outcome", "lowers?|slows?(?: down)?|delays?|cuts?", true],
  ["increase", "outcome", "(?<!all.)causes?|triggers?", true],
  ["difference", "outcome", "impacts?(?: on)?|changes?|matters?", true],
];

const PREDICATES = TABLE.map(([asks, object, verbs, ambiguous]) => ({
  asks,
  object,
  ambiguous,
  pattern: new RegExp(`(?<=\\S) (?:(?:really|still|also|significantly|actually|be) )*(?:${verbs})(?= |,|$)`, "i"),
}));

/** The first verb phrase that has a subject before it. */
export function findPredicate(clause: string): Predicate | undefined {
  const found = PREDICATES.flatMap(({ pattern, ...entry }) => {
    const match = pattern.exec(clause);
    return match ? [{ ...entry, start: match.index, end: match.index + match[0].length }] : [];
  });
  const [first] = found.sort(
    (a, b) => Number(a.ambiguous ?? 0) - Number(b.ambiguous ?? 0) || a.start - b.start || b.end - a.end,
  );
  if (!first) return undefined;
  const { asks, object, start, end } = first;
  return { asks, object, before: clause.slice(0, start), after: clause.slice(end).trim() };
}
