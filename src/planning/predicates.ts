import type { Understanding } from "../domain/concepts.js";
import { contentWords } from "../text/words.js";

/** The verb phrase of a question: what "yes" would mean, and which concept its object names. */
export type Predicate = {
  asks: Understanding["asks"];
  object: "condition" | "outcome" | "comparator";
  /** The word may as well be a noun, as in "weight change". */
  ambiguous: boolean;
  before: string;
  after: string;
};

const IN = "(?: and (?:safe|effective|feasible|well[- ]tolerated))?(?: (?:in|for|at|against|as|to|during))?";
const BRINGS =
  "(?:associated with|linked to|leads? to|results? in|causes?|produces?|provides?|gives?|ha(?:s|ve)|carr(?:y|ies))";
const TREATMENT = "(?: (?:treatment|therapy|option|choice|drug|strategy|way))?";

// Verbs that are also nouns or adjectives ("lower limb", "cause of death") count only where no other verb stands.
const TABLE: [asks: Predicate["asks"], object: Predicate["object"], verbs: string, ambiguous?: true][] = [
  [
    "equivalence",
    "comparator",
    "(?:works? )?(?:just )?as \\w+ as|(?:equivalent|comparable|similar|equal|non-?inferior) to|the same as",
  ],
  ["equivalence", "condition", `(?:ineffective|useless|unnecessary|no (?:use|good))${IN}`],
  ["equivalence", "outcome", "ha(?:s|ve) no (?:effect|impact) on"],
  ["benefit", "comparator", "an? (?:\\w+ ){0,3}?(?:alternative to|substitute for)"],
  ["harm", "outcome", "(?:ha(?:s|ve)|causes?)(?= (?:\\S+ ){0,2}?(?:side[- ]effects|adverse (?:effects|events)))"],
  ["harm", "condition", `(?:avoided|contraindicated|withheld)${IN}`],
  [
    "benefit",
    "condition",
    `(?:necessary|needed|required|justified|indicated|worthwhile|worth it|advantageous|warranted)${IN}`,
  ],
  ["benefit", "condition", `(?:plays?|ha(?:s|ve)) a (?:role|place)(?= in (?:the )?(?:treat|manag|prevent))${IN}`],
  ["equivalence", "condition", `be (?:omitted|skipped)${IN}`],
  ["safety", "comparator", "safer than|better tolerated than|less (?:harmful|toxic|dangerous) than"],
  ["harm", "comparator", "(?:more (?:harmful|toxic|dangerous)|riskier|less safe) than"],
  [
    "benefit",
    "comparator",
    "(?:more (?:effective|efficacious)|(?:works? )?better|superior|preferable) (?:than|to)|outperforms?",
  ],
  ["benefit", "condition", "(?:works? )?(?:better|best|superior)(?= (?:at|for|in) )"],
  ["safety", "condition", "safe(?:r|st)(?= (?:for|in|during) |$)"],
  ["harm", "comparator", "(?:less effective|worse|inferior) (?:than|to)"],
  ["decrease", "outcome", "(?:effective|useful) (?:in|for|at) (?:preventing|reducing|lowering|(?:the )?prevention of)"],
  ["decrease", "outcome", "helps? (?:to )?(?:prevent|reduce|lower)|protect(?:s|ive)? (?:against|from)"],
  [
    "benefit",
    "condition",
    `(?:an? )?(?:safe and )?(?:more )?(?:effective|efficacious|beneficial|useful|helpful)${TREATMENT}${IN}`,
  ],
  [
    "benefit",
    "condition",
    `(?:an? )?good${TREATMENT} for|(?:be (?:used|given|taken|started|prescribed|offered|repurposed)|recommended)${IN}`,
  ],
  ["safety", "condition", `(?:an? )?(?:safe|well[- ]tolerated)${TREATMENT}(?: to (?:use|take|give))?${IN}`],
  ["harm", "condition", `(?:harmful|dangerous|unsafe|toxic|bad)${IN}`],
  ["harm", "outcome", "worsens?|impairs?|aggravates?|exacerbates?"],
  [
    "decrease",
    "outcome",
    `${BRINGS} (?:an? )?(?:reduced|decreased|lower|less|fewer|shorter|(?:reduction|decrease) (?:in|of))`,
  ],
  ["benefit", "outcome", `${BRINGS} (?:an? )?(?:improved|better)`],
  ["harm", "outcome", `${BRINGS} (?:an? )?(?:worse|poorer|poor)`],
  ["increase", "outcome", `${BRINGS} (?:an? )?(?:increased|higher|greater|more|longer|increase (?:in|of))`],
  [
    "increase",
    "outcome",
    "leads? to|an? (?:\\w+ )?(?:risk factor (?:for|of)|cause of)|contributes? to|predisposes? to|induces?|promotes?",
  ],
  ["decrease", "outcome", "reduces?|decreases?|prevents?|shortens?|inhibits?|suppress(?:es)?|attenuates?"],
  ["increase", "outcome", "increases?|raises?|prolongs?|elevates?|boosts?|extends?"],
  [
    "benefit",
    "outcome",
    "improves?|relieves?|alleviates?|enhances?|ameliorates?|eases?|speeds? up|protects?|preserves?|eradicates?",
  ],
  [
    "difference",
    "outcome",
    "(?:associated|correlated?) with|(?:related|linked) to|affects?|influences?|alters?|(?:helps? |able to )?predicts?|predictive of|depends? on|an? (?:\\w+ )?(?:predictor|marker|prognostic factor) (?:of|for|in)",
  ],
  [
    "difference",
    "outcome",
    "(?:have|has) an? (?:effect|impact|influence) on|makes? a difference(?: to| in)?|differs?(?: from| between)?",
  ],
  [
    "benefit",
    "condition",
    `treats?|cures?|benefits?(?! of)|(?:works?|helps?)(?: (?:people|patients|you)(?! with))?(?: with)?${IN}`,
    true,
  ],
  ["decrease", "outcome", "lowers?|slows?(?: down)?|delays?|cuts?", true],
  ["increase", "outcome", "(?<!all.)causes?(?! of)|triggers?|results? in", true],
  ["difference", "outcome", "impacts?(?: on)?|changes?|matters?", true],
  ["decrease", "outcome", "stops?", true],
  ["other", "condition", "be \\w+ed", true],
  [
    "other",
    "outcome",
    "provides?|offers?|confers?|identif(?:y|ies)|detects?|reflects?|plays? an? (?:\\w+ )?role in",
    true,
  ],
  [
    "other",
    "condition",
    `(?:an? )?(?:relevant|important|feasible|reliable|accurate|sufficient|adequate|possible)(?: (?:method|tool|test|option))?(?= (?:in|for) |$)`,
    true,
  ],
];

const ADVERBS =
  "(?:(?:really|still|also|always|ever|even|actually|significantly|substantially|routinely|safely|effectively|independently|be|is|are|do|does|can|will|may) ){0,2}";
const NEGATION = "(?<not>(?:not|no(?= better| more| worse| safer)|never|fails? to) )?";

const PREDICATES = TABLE.map(([asks, object, verbs, ambiguous]) => ({
  asks,
  object,
  ambiguous,
  // The whole pattern is slow to compile, and a question needs few of them.
  cue: new RegExp(` (?:${verbs})(?= |,|$)`, "i"),
  pattern: new RegExp(`(?<=\\S) ${ADVERBS}${NEGATION}${ADVERBS}(?:${verbs})(?= |,|$)`, "gi"),
}));

/** What "yes" means once the verb is negated. A claim that something does not help or change is one of no difference. */
const NEGATED: Partial<Record<Predicate["asks"], Predicate["asks"]>> = {
  safety: "harm",
  harm: "safety",
  equivalence: "difference",
  other: "other",
};

// In "an increase in weight" and "drugs that lower it" the word is not the question's verb.
const NOT_A_SUBJECT = /(?:^| )(?:a|[Aa]n|[Tt]he|of|that|which|who|less)$/;

/** The first verb phrase that has a subject before it. */
export function findPredicate(clause: string): Predicate | undefined {
  const found = PREDICATES.flatMap(({ cue, pattern, ...entry }) => {
    if (!cue.test(clause)) return [];
    const match = [...clause.matchAll(pattern)].find(({ index }) => !NOT_A_SUBJECT.test(clause.slice(0, index)));
    if (!match) return [];
    // The "A" of "vitamin A safe" is no article.
    const endsName = match[0].startsWith(" A ") && contentWords(`${clause.slice(0, match.index)} a`).at(-1) === "a";
    const start = match.index + (endsName ? 2 : 0);
    return [{ ...entry, start, end: match.index + match[0].length, negated: Boolean(match.groups?.not) }];
  });
  const [first] = found.sort(
    (a, b) => Number(a.ambiguous ?? 0) - Number(b.ambiguous ?? 0) || a.start - b.start || b.end - a.end,
  );
  if (!first) return undefined;
  const { asks, object, start, end, negated, ambiguous = false } = first;
  const isAboutEfficacy = asks === "harm" && /worse|inferior|less effective/i.test(clause.slice(start, end));
  const opposite = isAboutEfficacy ? "equivalence" : (NEGATED[asks] ?? "equivalence");
  return {
    asks: negated ? opposite : asks,
    object,
    ambiguous,
    before: clause.slice(0, start),
    after: clause.slice(end).trim(),
  };
}
