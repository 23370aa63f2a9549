// Measures the verifier on true and falsified claims made from real abstracts.
// Usage: npx tsx bench/verifier.ts [--develop] [--show KIND]
import { parseArgs } from "node:util";
import { verifyClaim } from "../src/report/verify/verify-claim.js";
import { splitSentences } from "../src/text/sentences.js";
import { paper } from "../test/support/evidence.js";
import { readSharedRows } from "../test/support/shared-data.js";

type Edit = (text: string) => string | undefined;

const { values: options } = parseArgs({ options: { develop: { type: "boolean" }, show: { type: "string" } } });
const PAPERS_PER_FILE = 2000;

let seed = 1;
function pick<Item>(items: Item[]): Item | undefined {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

/** Replaces one match, chosen at random. */
function replaceOne(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): string | undefined {
  const match = pick([...text.matchAll(pattern)]);
  return match && text.slice(0, match.index) + replace(match) + text.slice(match.index + match[0].length);
}

function exchange(pairs: string, bothWays: boolean): Edit {
  const list = pairs.split(/,\s*/).map((pair) => pair.split("/") as [string, string]);
  const table = new Map([...list, ...(bothWays ? list.map(([one, other]) => [other, one] as const) : [])]);
  const pattern = new RegExp(`(?<![\\w-])(?:${[...table.keys()].join("|")})(?![\\w-])`, "g");
  return (text) => replaceOne(text, pattern, ([found]) => table.get(found) ?? found);
}

const synonym = exchange(
  `reduced/lowered, decreased/reduced, increased/raised, patients/participants, compared with/versus, showed/demonstrated,
  compared to/relative to, similar/comparable, observed/seen, subjects/participants, group/arm, groups/arms,
  did not differ/was similar, no significant difference/no statistically significant difference, superior to/better than`,
  false,
);

const TRUE: Record<string, Edit> = {
  verbatim: (text) => text,
  "without brackets": (text) => (/ \(/.test(text) ? text.replace(/ \([^()]*\)/g, "") : undefined),
  "first clause": (text) => /^([^()]{40,}?)(?:, (?:but|whereas|while) |; )(?!.*signific)/.exec(text)?.[1]?.concat("."),
  reworded: (text) => {
    const changed = synonym(text);
    return changed && `The study found that ${(synonym(changed) ?? changed).replace(/(\d)%(?!\w)/g, "$1 percent")}`;
  },
};

const FALSE: Record<string, Edit> = {
  digit: (text) =>
    replaceOne(text, /\d/g, ([digit]) => `${(Number(digit) + (pick([1, 2, 3, 4, 5, 6, 7, 8, 9]) ?? 1)) % 10}`),
  "negation removed": (text) => replaceOne(text, /\b(?:not(?! only)|[Nn]o) /g, () => ""),
  "negation added": (text) =>
    /\b(?:no|not|neither|none)\b/i.test(text)
      ? undefined
      : replaceOne(text, /\b(?:was|were|is|are) /g, ([verb]) => `${verb}not `),
  direction: exchange(
    `reduced/increased, decreased/increased, higher/lower, more/less, better/worse, improved/worsened, longer/shorter,
    superior/inferior, increase/decrease, greater/smaller, reduces/increases`,
    true,
  ),
};

const PIVOT = "(?:than|compared (?:with|to)|relative to|superior to|inferior to|versus|vs\\.?)";
const NAME = String.raw`(?!(?:the|both|two|each|either|other|same|this|that|those|an?|all)\b)[A-Za-z][\w-]*`;
/** Each holds a lead, one arm, what stands between them, and the other arm. */
const TWO_ARMS = [
  String.raw`(\b[Tt]he )(${NAME})( (?:group|arm)\b[^;]{0,120}? ${PIVOT} (?:(?:that |those )?(?:in|for|of) )?the )(${NAME})(?= (?:group|arm)\b)`,
  String.raw`(\b[Gg]roup )([A-Z\d]{1,3})(\b[^;]{0,80}? ${PIVOT} (?:(?:that |those )?in )?[Gg]roup )([A-Z\d]{1,3})\b`,
  String.raw`(\b(?:with|for|on|after) )(${NAME})( ${PIVOT} (?:(?:with|for|on|after) )?)(${NAME})(?=[,.;]| \(| at | in )`,
].map((pattern) => new RegExp(pattern, "g"));

/** Few sentences name two arms, so these edits are tried on every sentence of results. */
const FALSE_ARMS: Record<string, Edit> = {
  arms: (text) => {
    const [pattern] = TWO_ARMS.filter((each) => text.search(each) >= 0);
    // Arms that did not differ may change places.
    if (!pattern || /\b(?:no|not|similar|comparable|same|equal\w*)\b/i.test(text)) return undefined;
    const swapped = replaceOne(text, pattern, ([, lead, one, middle, other]) => `${lead}${other}${middle}${one}`);
    return swapped?.toLowerCase() === text.toLowerCase() ? undefined : swapped;
  },
  "arms' numbers": (text) =>
    replaceOne(
      text,
      /(?<![\d.,–−-])(\d+(?:\.\d+)?%?)( (?:vs\.?|versus) )(?!\1(?![\d.]\d))(\d+(?:\.\d+)?%?)(?![\d.]*\d)/g,
      ([, one, middle, other]) => `${other}${middle}${one}`,
    ),
};

/** The least share of false claims to catch, or the most true ones to refuse. Arms have no target. */
const TARGETS: [RegExp, number][] = [
  [/^true/, 2],
  [/digit|quote|\bid$/, 100],
  [/negation|direction/, 95],
];

const tally = new Map<string, { wrong: number; all: number }>();
function record(kind: string, wrong: boolean, detail: string): void {
  const count = tally.get(kind) ?? { wrong: 0, all: 0 };
  tally.set(kind, { wrong: count.wrong + Number(wrong), all: count.all + 1 });
  if (wrong && options.show && kind.match(options.show)) console.log(`[${kind}] ${detail}\n`);
}

type Source = ReturnType<typeof paper>;
const verifierOf =
  (source: Source, sentence: string) =>
  (text: string, quote = sentence, evidenceId = source.id) =>
    verifyClaim({ text, support: [{ evidenceId, quote }] }, [source]);

function measureArms(source: Source, sentence: string): void {
  for (const [kind, edit] of Object.entries(FALSE_ARMS)) {
    const text = edit(pick([sentence, TRUE["without brackets"](sentence), TRUE.reworded(sentence)]) ?? sentence);
    if (text) record(`false, ${kind}`, verifierOf(source, sentence)(text).verified, `${sentence}\n  ${text}`);
  }
}

function measure(source: Source, sentence: string): void {
  const verify = verifierOf(source, sentence);
  const truths = Object.entries(TRUE).flatMap(([kind, edit]) => {
    const text = edit(sentence);
    if (!text) return [];
    const { verified, reason } = verify(text);
    record(`true, ${kind}`, !verified, `${sentence}\n  ${text}\n  ${reason?.slice(0, 330)}`);
    return [text];
  });
  for (const [kind, edit] of Object.entries(FALSE)) {
    const truth = pick(truths) ?? sentence;
    const text = edit(truth);
    if (text) record(`false, ${kind}`, verify(text).verified, `${sentence}\n  ${text}`);
  }
  const quote = replaceOne(sentence, /\b[a-z]{4,}\b/g, ([word]) => (word === "notably" ? "rarely" : "notably"));
  if (quote) record("false, word of the quote", verify(sentence, quote).verified, quote);
  record("false, id", verify(sentence, sentence, `${source.id}0`).verified, sentence);
}

for (const file of ["trial-reports", "drug-class-reviews", "lecanemab"]) {
  const rows = readSharedRows(`abstracts/${file}.jsonl.gz`)
    .filter(
      ({ pmid, title, abstract }) =>
        title && /RESULTS:/.test(abstract) && Number(pmid) % 2 === (options.develop ? 0 : 1),
    )
    .slice(0, PAPERS_PER_FILE);
  for (const { pmid, title, abstract } of rows) {
    const results = abstract.slice(abstract.indexOf("RESULTS:")).split(/TRIAL REG|FUNDING/)[0];
    const sentences = splitSentences(results.replace(/\b[A-Z][A-Z /&]{4,}: /g, "\n")).filter(
      ({ text }) => text.length > 50,
    );
    const source = paper(`pmid:${pmid}`, title, abstract);
    for (const sentence of new Set([pick(sentences), pick(sentences)])) if (sentence) measure(source, sentence.text);
    for (const { text } of sentences) if (new RegExp(PIVOT).test(text)) measureArms(source, text);
  }
}

for (const [kind, { wrong, all }] of [...tally].sort()) {
  const isTrue = kind.startsWith("true");
  const [count, verb] = isTrue ? [wrong, "rejected"] : [all - wrong, "caught"];
  const share = (100 * count) / all;
  const target = TARGETS.find(([pattern]) => pattern.test(kind))?.[1];
  const isMet = target !== undefined && (isTrue ? share <= target : share >= target);
  const verdict = target
    ? `target ${isTrue ? "at most" : "at least"} ${target}%: ${isMet ? "met" : "MISSED"}`
    : "no target";
  const figure = `${share.toFixed(1).padStart(5)}% ${verb} (${count} of ${all})`;
  console.log(`${kind.padEnd(26)} ${figure.padEnd(32)} ${verdict}`);
}
